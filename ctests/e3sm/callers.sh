#!/usr/bin/env bash
# Each generation of the models gets the calls that it makes, through the libgptl.a that it links.
# shellcheck source=ctests/e3sm/harness.sh
. "${srcdir:?}/ctests/e3sm/harness.sh"
need_program ftests/module_program Fortran
mkdir -p stint/{bin,include,lib}
cp "$build/gptl_replace_fork" stint/bin
ln -s "$build"/.libs/libgptl{,_e3sm,_e3sm_long}.* stint/lib
ln -s "$source/e3sm/include" stint/include/gptl-e3sm
echo 'use perf_mod; call t_prf(); end' >main.f90
echo 'int gptlinitialize_(void) { return -1; }' >fork.c
$CC -c fork.c

# builds_model PACKAGE BYTES: leaves the sizes that the model was told in `size` and `resident`.
builds_model() {
    rm -rf shared && mkdir -p shared/{lib,include}
    $FC -c "-DSIZE_KIND=$2" -I"$source/e3sm/include" "$here/callers.F90" -o perf_mod.F90.o
    ar rcs shared/lib/libgptl.a fork.o perf_mod.F90.o
    sh stint/bin/gptl_replace_fork "$1" shared
    sh stint/bin/gptl_replace_fork "$1" shared
    $FC main.f90 -o model shared/lib/libgptl.a "-Wl,-rpath,$build/.libs"
    ./model >out
    read -r _ size resident _ <out
    ((resident > 100 && resident < 10000000 && size >= resident)) || fail "$(<out)"
}

builds_model gptl-e3sm 4
contains out $'mode 1 0\nmode 0 1\nmode 1 0'
[[ $(grep -c '^  tide ' twice) == 2 ]] || fail "the second report was not added to the first"

# Today's E3SM takes the size for the peak of resident memory, which has held 32 MiB.
builds_model gptl-e3sm-long 8
((size > 32768)) || fail "the size is $size KiB"
has_sanitizer || ((size < resident + 40000)) || fail "the size is $size KiB, with $resident resident"
echo '#include <gptl.h>
int main(void) { long long k[5]; return GPTLget_memusage(k, k + 1, k + 2, k + 3, k + 4) || k[1] < 100 || k[1] >> 32; }' >sizes.c
$CC -Werror -Ishared/include sizes.c -o sizes -Lshared/lib -lgptl "-Wl,-rpath,$build/.libs"
./sizes || fail "C gets other sizes"

rm shared/lib/libgptl.a
ar rcs shared/lib/libgptl.a fork.o
sh stint/bin/gptl_replace_fork gptl-e3sm shared 2>err && fail "an archive that is no model's was replaced"
contains err 'has no perf_mod'
