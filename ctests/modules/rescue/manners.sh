#!/usr/bin/env bash
# A program that uses signals prints and ends as it does alone, with the library preloaded, linked or static.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_shared_libraries
need_no_sanitizer "it has signal functions of its own"
ulimit -s 8192
$CC -w -finstrument-functions -c "$here/manners.c"
$CC manners.o -o alone -pthread
$CC manners.o -o linked -pthread "${link[@]}"
programs=("$gptl run -q ./alone" ./linked)
if link_statically manners.o -o static; then programs+=(./static); fi
# A process that knows that it has no other ranks dies without waiting for them.
export PMI_RANK=0 PMI_SIZE=1

# behaves SCENE [FATE]: without a fate, the run must leave a whole profile.
behaves() {
    local program wanted=0 status
    ./alone "$1" >wanted 2>messages || wanted=$?
    for program in "${programs[@]}"; do
        rm -f timing.*
        status=0
        $program "$1" >got 2>messages || status=$?
        diff wanted got || fail "$program $1 prints something else"
        ((status == wanted)) || fail "$program $1 ends with $status, not $wanted: $(<messages)"
        read_run .
        if (($# > 1)); then
            contains out "cut short by $2"
        else
            lacks out 'cut short'
            files_are 'timing.*.raw' 0
            ! has_libdw || contains run.json afterwards
        fi
    done
}

behaves at_random
GPTL_SNAPSHOT_SIGNAL=USR2 behaves has_timers
behaves has_timers
[[ ! -s messages ]] || fail "a program's own timers bring messages: $(<messages)"
behaves forks
behaves jumps
behaves thread_exits
GPTL_LIVE=live behaves thread_exits
behaves alarm SIGALRM
behaves usr2 SIGUSR2
behaves handles_once SIGXCPU
behaves suspends SIGTERM
behaves raises_fpe SIGFPE
for scene in faults raises_segv has_small_stack overflows; do
    behaves $scene SIGSEGV
done
behaves asks_for_stack

# A program that marks nothing is timed as a whole, whichever thread ends it.
$CC -w "$here/manners.c" -o unmarked -pthread
unset PMI_RANK PMI_SIZE
exits 0 run -q -o whole ./unmarked thread_exits
json_is whole/timing.json '[.regions[] | .name, .calls]' '["unmarked",1]'
