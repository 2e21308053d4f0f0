#!/usr/bin/env bash
# Programs run and are profiled however they are linked, from before main until after the last destructor.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_shared_libraries
need_no_sanitizer "these programs bring their own, or are static"
has_libdw || skip "this build has no libdw"
# Through the PLT, a resolver would crash even in the empty hooks of libc, and Clang always calls them so.
need_command gcc
CC=gcc
program=(-O1 -fno-plt -finstrument-functions "$here/start_and_end.c")
export PMI_RANK=0 PMI_SIZE=1

# is_profiled STATUS REGIONS COMMAND...
is_profiled() {
    local status=0
    rm -f timing.*
    "${@:3}" >said 2>messages || status=$?
    ((status == $1)) || fail "${*:3} ends with $status: $(<messages)"
    read_run .
    json_is run.json '[.regions[].name | sub("@.*"; "") | select(. != "resolver")] | sort' "$2"
    lacks out 'cut short'
}
usual='["main","plain_answer","work"]'

$CC -DLIBRARY -shared -fPIC "${program[@]}" -o libedges.so
$CC "${program[@]}" -o edges -Wl,--no-as-needed,-rpath,"$PWD" -L. -ledges
$CC "${program[@]}" -o linked_edges "${link[@]}" -Wl,--no-as-needed,-rpath,"$PWD" -L. -ledges
for command in "$gptl run ./edges" ./linked_edges; do
    # shellcheck disable=SC2086 # It has arguments.
    is_profiled 0 '["at_exit","constructor","destructor","main","plain_answer","work"]' $command
    contains said 42
done

if link_statically "${program[@]}" -o static; then
    is_profiled 0 "$usual" ./static
    GPTL_EXCLUDE=work is_profiled 0 '["main","plain_answer"]' ./static
fi

read -ra libraries < <(sed -n 's/^Libs: [^ ]*//p' "$build/packaging/gptl.pc")
if $CC -flto "${program[@]}" -DNO_IFUNC -o optimised -Wl,--as-needed "${link[@]:0:2}" "${libraries[@]}"; then
    is_profiled 0 '["main","work"]' ./optimised
fi

# A run has a root whatever is filtered.
is_profiled 0 '["edges","work"]' "$gptl" run --include work ./edges
json_is run.json '[.paths[] | [.name, .parent == null, .calls]]' '[["edges",true,1],["work",false,1]]'

once_is_enough "the sanitized programs"
unset ASAN_OPTIONS TSAN_OPTIONS
for compiler in gcc clang; do
    for sanitizer in undefined thread address; do
        if ! $compiler -fsanitize=$sanitizer -DNO_IFUNC "${program[@]}" -o sanitized || ! ./sanitized; then
            continue 2
        fi
        is_profiled 0 '["main","work"]' "$gptl" run ./sanitized
    done
    is_profiled 1 '["main","work"]' "$gptl" run ./sanitized leaks
    contains messages LeakSanitizer
    exits 1 run -o "overrun_$compiler" ./sanitized overruns
    read_run "overrun_$compiler"
    contains out 'cut short by a sanitizer'
done
