#!/usr/bin/env bash
# Samples fall on the right regions, functions and lines, from the kernel's rings and from timers.
# shellcheck source=ctests/modules/hotspots/harness.sh
. "${srcdir:?}/ctests/modules/hotspots/harness.sh"
build subject.c subject

check_regions() {
    sample ./subject regions
    takes '^first;main;regions;heavy ' 150 600
    takes '^first;second;main;regions;light ' 40 250
    takes '^first;main;regions;light |^first;second;.*heavy ' 0 0
    takes '^inlining;.*;holder;inlined ' 50 250
    grep -qE "^\"inlining\",\"inlined\",\"subject\",\"[^\"]*$(line_of subject.c 'The inlined line')\",.*,\"holder\"$" spots ||
        fail "the inlined function lacks its line or its holder: $(<spots)"
    takes '^sleep;main;regions;.*nap;.*\(blocked\) ' 100 5000
    takes '^input;.*\(kernel\) ' 50 300
    takes '^deep;\(stack cut\);roomy;light ' 20 150
    takes '^recursion;main;regions;recur;heavy ' 20 150
    sample ./subject threads
    takes '^subject;work_heavily;heavy ' 150 600
    takes '^subject;work_lightly;light ' 30 250
    sample ./subject sleeps
    [[ $(<said) == $'signal URG\n0 calls were interrupted' ]] || fail "the host noticed: $(<said)"
}

check_regions
if ./subject forbid true; then
    launch=(./subject forbid)
else
    launch=(env GPTL_HOTSPOTS_TIMER=1)
fi
check_regions
contains messages 'sampled with a CPU-time timer'
json_is timing.json .sampling '{"rate":499,"ranks":1,"ranks_with_timer":1}'
launch=()

exits 0 run ./subject plain
json_is timing.json .sampling.rate 101
exits 0 report
contains out '* heavy at subject.c:'

# A stripped program's function is one row, whichever of its instructions were sampled.
strip -o stripped subject
sample ./stripped plain
(($(grep -c '"stripped+0x' spots) <= 3)) || fail "there is a row for each address: $(<spots)"
takes '^stripped(;stripped\+0x[0-9a-f]+){3} ' 100 400

exits 0 run --no-hotspots ./subject nap
json_is timing.json '[.sampling, .paths[].samples]' '[null,null]'
GPTL_HOTSPOTS=off exits 0 run --hotspots=7 true
contains err 'GPTL_HOTSPOTS="7" is ignored: it takes 0, 1, or from 10 to 10000'
exits 0 report --view hotspots
contains out 'The profile has no samples.'
