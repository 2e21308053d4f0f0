#!/usr/bin/env bash
# The library leaves alone a file that has taken the place of standard error, and the floating-point state.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_shared_libraries
$CC -finstrument-functions -I"$source/include" "$here/fragile.c" -o fragile "${link[@]}" -lm

has_written_nothing() {
    [[ -e data && ! -s data ]] || fail "the program's file holds: $(<data)"
    rm data
}
exits 0 run ./fragile descriptor
has_written_nothing
json_is timing.json '.run.errors > 0' true
"$gptl" run ./fragile descriptor >said 2>&-
has_written_nothing
exits 143 run ./fragile descriptor dies
has_written_nothing
files_are 'timing.*.raw' 1

GPTL_EVENTS=thread_cpu_time,rss_growth exits 0 run -o counted ./fragile floats
contains out 'flags 0, same traps 1, same rounding 1'
exits 0 run -o floats --trace --step-length 30min --snapshot-every 0.01 ./fragile floats
contains out 'flags 0, same traps 1, same rounding 1'
json_is floats/timing.json '.regions[] | select(.name == "brief").calls' 30000
