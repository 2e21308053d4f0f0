#!/usr/bin/env bash
# Functions get their names, from wherever they come.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
if ! has_libdw; then
    build_named "$CC"
    run ./named ./libone.so
    has_path 'main/in_other_file 1'
    grep -qE '^main/in_library/liblinked\.so\+0x[0-9a-f]+ 1$' paths || fail "$(<paths)"
    # musl never unloads a library, so there the exported function keeps its name.
    grep -qE '^main/(entry/)?libone\.so\+0x[0-9a-f]+ 1$' paths || fail "$(<paths)"
    exit
fi

all_are_named() {
    paths_are 'main 1' 'main/helper@named.c 1' 'main/helper@named.c/twice 1' 'main/in_other_file 1' \
        'main/in_other_file/helper@other_file.c 3' 'main/in_other_file/helper@other_file.c/twice 3' \
        'main/in_library 1' 'main/in_library/hidden 1' \
        'main/entry@libone.so 2' 'main/entry@libone.so/first 2' \
        'main/entry@libtwo.so 1' 'main/entry@libtwo.so/other 1'
    json_is timing.json '.regions[] | select(.name == "twice") | [.kind, .calls, (.source | test("shared.h:[56]$"))]' \
        '["function",4,true]'
    [[ ! -s messages ]] || fail "$(<messages)"
}

for flags in '-O0 -no-pie' '-O2 -fPIE -pie'; do
    # shellcheck disable=SC2086 # Several flags.
    build_named "$CC" $flags
    run ./named ./libone.so ./libtwo.so ./libone.so
    all_are_named
done
contains timing.000000 $'\n      hidden  '

objcopy --only-keep-debug named named.debug
objcopy --strip-all --add-gnu-debuglink=named.debug named
run ./named ./libone.so ./libtwo.so ./libone.so
all_are_named

# A debug file of another build is not believed.
echo >>named.debug
strip liblinked.so
run ./named
grep -qE '^named\+0x[0-9a-f]+/in_library/liblinked\.so\+0x[0-9a-f]+ 1$' paths || fail "$(<paths)"

need_command clang
instrument clang -O2 -finstrument-functions-after-inlining named.c other_file.c -o named -L. -llinked \
    "-Wl,-rpath,$PWD" -ldl
run ./named
has_path 'main/in_other_file 1'
lacks paths twice
json_is timing.json '.regions[0].source | test("named.c:[0-9]+$")' true
