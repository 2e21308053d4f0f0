# shellcheck shell=bash
# For bench/run: what sampling costs.

group_sampled_pair() {
    "${programs:?}/hotspots" pair
}

# At this rate the samples fall on 10,000 instructions, as those of a long run do.
group_sampled_exit() {
    local ms with without
    read -r _ without < <("$programs/hotspots" large)
    read -r ms with < <(GPTL_HOTSPOTS=5000 "$programs/hotspots" large)
    echo "naming_ms $ms 1000"
    echo "sampling_mb $with 16 less $without"
}

group_interruptions() {
    GPTL_HOTSPOTS=1000 "$programs/hotspots" interrupted
    GPTL_HOTSPOTS=1000 GPTL_HOTSPOTS_TIMER=1 "$programs/hotspots" interrupted_by_timer
}
