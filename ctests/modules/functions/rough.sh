#!/usr/bin/env bash
# Jumps, exits, signals, deep recursion, endless paths and an instrumented malloc.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
need_no_sanitizer "these programs switch stacks, recurse too deep for it and have their own malloc"
need_glibc "these programs call swapcontext"
around=('before_main 1' 'before_main/tick 1' 'after_main 1' 'after_main/tick 1' 'main 1')

calls_are() {
    json_is timing.json "[.regions[] | select(.name | test(\"^$1\$\")).calls] | add" "$2"
}

for level in -O0 -O2; do
    instrument "$CC" $level rough.c -o rough
    run ./rough longjmp
    paths_are "${around[@]}" 'main/deep 5000' 'main/deep/leave 1000' 'main/after 501'
    run ./rough exit
    has_path 'main/deep/leave 1'
    has_path 'main/deep 3'
    calls_are after_main 1
    lacks timing.000000 'WARNING: thread'
    run ./rough pthread_exit
    paths_are "${around[@]}" 'main/after 1' 'thread_main 50' 'thread_main/deep 150' 'thread_main/deep/leave 50'
    lacks timing.000000 'WARNING: thread'
    run ./rough recursion
    paths_are "${around[@]}" 'main/deep 100000' 'main/after 1'
    run ./rough fork
    paths_are "${around[@]}" 'main/after 1'
    run ./rough own_run
    paths_are "${around[@]}" 'main/tick 1' 'main/region 1' 'main/region/tick 1' 'main/after 1'
    lacks timing.000000 selfOH\ parentOH
    run ./rough fibres
    has_path 'main/resume_fibre 100'
    has_path 'main/after 1'
    calls_are tick 102

    run ./rough signals >expected
    calls_are deep "$(<expected)"
    has_path 'main/after 1'
    json_is timing.json '[.regions[] | select(.name == "handler").calls > 0]' '[true]'
    run ./rough jump_from_signal
    has_path 'main/after 1'
done

rm timing.*
./rough parser >resident_mib
(($(<resident_mib) < 64)) || fail "the parser took $(<resident_mib) MiB"
contains timing.000000 'function call(s) were folded'
sed '/^"paths"/,$d' timing.json | sed '$s/,$/}/' >regions.json
mv regions.json timing.json
calls_are 'rule[0-9]+' 6000000
calls_are after 1

instrument "$CC" -O2 rough.c allocator.c -o rough
for exclude in '' 'deep,file:*.h'; do
    GPTL_EXCLUDE=$exclude run ./rough pthread_exit
    has_path 'main/after 1'
    has_path 'thread_main 50'
    grep -q 'malloc/carve' paths || fail "$(<paths)"
done
