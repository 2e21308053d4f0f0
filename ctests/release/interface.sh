#!/usr/bin/env bash
# What programs are built against: sonames, exported symbols and constants. A release may add to the two
# lists, and never change a line.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_shared_libraries
need_program ftests/mpi_program "MPI for Fortran"
need_plain_libgptl
need_no_sanitizer "it adds symbols"
here=$source/ctests/release
export LC_ALL=C

# Left out: the private version's, and those that a Fortran compiler makes for a type or a linker for a section.
exported() {
    nm -D --defined-only "$build/.libs/$1.so" | awk '$3 !~ /STINT_PRIVATE_|_MOD___|^__st(art|op)_/ { print $3 }'
}

for library in libgptl libgptlf libgptl_e3sm libgptl_e3sm_long libgptl_pmpi; do
    objdump -p "$build/.libs/$library.so" | grep -qE "SONAME +$library.so.0$" || fail "the soname of $library" >&2
    exported $library | grep -viE '^p?mpi_' | sed "s/^/$library /" || true
done >all
# The two libraries of the climate dialect differ in one name.
diff <(sed -n 's/^libgptl_e3sm //p' all) <(sed -n 's/^libgptl_e3sm_long //p' all | sed 's/memusage_long$/memusage/') ||
    fail "libgptl_e3sm_long has other symbols"
grep -v '^libgptl_e3sm_long ' all >symbols
[[ $FC == gfortran* ]] || skip "the list has gfortran's names for the module"
diff <(sort symbols) "$here/symbols.txt" || fail "the symbols differ from symbols.txt"
[[ ! -e $build/.libs/libgptl_cuda.so || $(exported libgptl_cuda | xargs) == 'InitializeInjection InitializeInjectionNvtx2 stint_gpu_attach' ]] ||
    fail "the GPU back end exports $(exported libgptl_cuda)"

# Each private symbol is there because another of the libraries needs it.
nm -D --defined-only "$build/.libs/libgptl.so" | sed -n 's/.* \(stint_.*\)@@.*/\1/p' | sort >private
nm -D -u "$build"/.libs/libgptl_{kokkos,pmpi,first_mpi,e3sm,e3sm_long}.so "$build/.libs/gptl_avail" | sed -n 's/.* \(stint_.*\)@.*/\1/p' | sort -u >needed
# The Python module, which not every build has, uses those that its source names.
grep -ohE 'stint_(interpreter|scopes)_\w+' "$source"/python/*.c | sort -u -o needed - needed
diff private needed || fail "the private symbols are not those that are needed"

# The wrappers take all of MPI from the program, at run time.
! objdump -R "$build"/.libs/libgptl_{pmpi,first_mpi}.so | grep -iE ' (p?mpi|ompi)' || fail "the wrappers are linked to MPI"

for header in include/gptl.h e3sm/include/gptl.h; do
    $CC -E -P "$source/$header" | tr -d ' \n' | grep -oE 'GPTL\w+=[0-9]+' | sed "s|^|$header |"
done | diff - "$here/constants.txt" || fail "the constants differ from constants.txt"
