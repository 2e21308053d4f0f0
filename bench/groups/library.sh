# shellcheck shell=bash
# For bench/run: the groups whose programs take arguments, or run several times.

# This one needs both cores to be left in peace at once.
group_threads() {
    for _ in 1 2 3 4 5 6; do "${programs:?}/threads"; done
}

group_ordered() {
    GPTL_UTR=ordered "$programs/overhead" 0 short | sed 's/^short/ordered/'
}

group_trace() {
    "$programs/timeline" trace
}

group_counters() {
    [[ -x $programs/counters ]] || return 0
    "$programs/counters" papi_1_event perf::PAGE-FAULTS
    "$programs/counters" papi_4_events perf::{PAGE-FAULTS,TASK-CLOCK,MINOR-FAULTS,MAJOR-FAULTS}
    "$programs/counters" papi_hardware PAPI_TOT_INS PAPI_TOT_CYC
}

group_startup() {
    "$programs/footprint" startup
}

group_growth() {
    "$programs/footprint" growth
}

group_footprint() {
    local name
    for name in path region thread accuracy; do
        "$programs/footprint" "$name"
    done
}
