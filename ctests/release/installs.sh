#!/usr/bin/env bash
# Installs as users do, from the tarball and from a clone, and builds programs against each. `./dev ci`
# runs this, not `make check`, since it builds Stint itself.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
users=$source/ctests/release/users
tarball=$(echo "$build"/stint-*.tar.gz)
configure=(./configure -q CFLAGS=-O0 FCFLAGS=-O0 "MPICC=$MPICC" "--cache-file=$scratch/cache")
MPIEXEC=${MPICC/mpicc/mpiexec}

# runs PROGRAM shared|static
runs() {
    rm -f timing.*
    on_ranks 2 "$1" >log 2>&1 || fail "$1: $(<log)"
    json_is timing.json '.regions[] | select(.name == "work") | [.calls, .ranks]' '[2,2]'
    [[ $(objdump -p "$1" | grep -q 'NEEDED *libgptl' && echo shared || echo static) == "$2" ]] || fail "$1 is not $2"
}

# serves PREFIX KIND...
serves() {
    local kind program flags
    export PKG_CONFIG_PATH=$1/lib/pkgconfig
    for kind in "${@:2}"; do
        read -ra flags <<<"$(pkg-config --cflags --libs gptl) -Wl,-rpath,$1/lib"
        [[ $kind == shared ]] || read -ra flags <<<"-Wl,-Bstatic $(pkg-config --static --cflags --libs gptl) -Wl,-Bdynamic"
        "$MPICC" "$users/user.c" -o in_c "${flags[@]}"
        "${MPICC/mpicc/mpicxx}" -std=c++17 -DOMPI_SKIP_MPICXX "$users/user.cpp" -o in_cxx "${flags[@]}"
        "${MPICC/mpicc/mpif90}" "$users/user.f90" -o in_fortran "${flags[@]}"
        { cmake -S "$users" -B cmake -U 'gptl_*' "-DCMAKE_PREFIX_PATH=$1" "-DMPI_EXECUTABLE_SUFFIX=${MPICC##*mpicc}" \
            -DMPI_CXX_SKIP_MPICXX=ON "-Dgptl_USE_STATIC_LIBS=$([[ $kind == static ]] && echo ON)" &&
            cmake --build cmake -j 2; } >log 2>&1 || fail "$(<log)"
        for program in ./in_{c,cxx,fortran} cmake/{in_c,in_cxx,in_fortran,climate,wrapped}; do
            runs "$program" "$kind"
        done
        contains timing.json MPI_Init_thru_Finalize
    done
}

mkdir no_autotools
for tool in aclocal{,-1.16,-1.17} autoconf autoheader automake{,-1.16,-1.17} autoreconf libtoolize m4; do
    ln -s /bin/false "no_autotools/$tool"
done
tar xf "$tarball"
(
    cd stint-*/
    # shellcheck disable=SC2030 # For this build alone.
    export PATH=$scratch/no_autotools:$PATH
    "${configure[@]}" "--prefix=$scratch/from_tarball" && make -j 2 && make install "DESTDIR=$scratch/staged" &&
        [[ ! -e $scratch/from_tarball ]] && make install &&
        diff <(cd "$scratch/staged$scratch/from_tarball" && find . | sort) <(cd "$scratch/from_tarball" && find . | sort) &&
        make uninstall "DESTDIR=$scratch/staged"
) >log 2>&1 || fail "$(tail -n 30 log)"
[[ -z $(find staged ! -type d) ]] || fail "make uninstall left $(find staged ! -type d)"
rm -r stint-*/
serves "$scratch/from_tarball" shared static
for section in 1 3; do
    MANPATH=$scratch/from_tarball/share/man man --warnings $section gptl >page 2>err
    [[ ! -s err ]] || fail "gptl($section): $(<err)"
    contains page "GPTL($section)"
done

prefix=$scratch/from_tarball
# shellcheck source=ctests/release/documents.sh
(. "$source/ctests/release/documents.sh")

git -C "$source" rev-parse HEAD >/dev/null 2>&1 || skip "this is no checkout, so there is nothing to clone"
git clone -q "file://$source" clone
(cd clone && autoreconf -i && "${configure[@]}" "--prefix=$scratch/from_clone" --disable-static --without-second-mpi &&
    make -j 2 && make install) >log 2>&1 || fail "$(tail -n 30 log)"
rm -rf clone from_tarball
serves "$scratch/from_clone" shared
