#!/usr/bin/env bash
# Which names are known by their address, in each way that a program may be linked and loaded.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_shared_libraries
need_no_sanitizer "it keeps libraries loaded, and cannot link statically"
program=$source/ctests/core/literals_program.c

# library FILE FUNCTION LITERAL [FLAG...]
library() {
    $CC -shared -fPIC -o "$1" "-DFUNCTION=$2" "-DNAME=\"$3\"" "$program" -L. "-Wl,-rpath,$PWD" -Wl,--no-as-needed "${@:4}"
}

# The program needs the far library only through two others, so the loader lists it after itself.
library libfar.so far_name far
library libmiddle.so middle_name middle -lfar
library libnear.so near_name near -lmiddle
mkdir plugins
library plugins/libfar.so plugin_name plugin_a
library plugins/other.so plugin_name plugin_b

base=("$source"/src/base/{constant_memory,loader,system}.c)
$CC -c -fPIC -ffunction-sections -include "$build/config.h" -I"$source/include" -I"$source/src" "$program" "${base[@]}"
objects=(literals_program.o constant_memory.o loader.o system.o "-Wl,--gc-sections")

check() {
    contains output $'own constant 1000\nfar constant 1000\nrelocated changeable 1000'
}

for form in -pie -no-pie; do
    $CC $form -o program "${objects[@]}" -L. "-Wl,-rpath,$PWD" -Wl,--no-as-needed -lnear "${link[@]}" -ldl -lpthread
    ./program plugins/libfar.so plugins/other.so >output
    check
    contains output $'plugin_a changeable 1000\n'
    contains output 'plugin_b changeable 1000'
done
grep -q 'used again' output || echo "This loader did not give the second plug-in the address of the first."

LD_PRELOAD=$PWD/plugins/other.so ./program plugins/other.so >output
check
contains output 'plugin_b constant 1000'

if [[ -e $build/.libs/libgptl.a ]] && ! has_wrappers_in_libgptl; then
    $CC -c -DFUNCTION=far_name '-DNAME="far"' -o far.o "$program"
    $CC -static -o static literals_program.o far.o "$build/.libs/libgptl.a" -lpthread -ldl -lm 2>/dev/null
    ./static >output
    check
fi

once_is_enough "the part under Valgrind"
need_command valgrind
valgrind -q --error-exitcode=1 ./program >output || fail "Valgrind objects to how names are read"
check
