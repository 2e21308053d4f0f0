# shellcheck shell=bash
# For bench/run: the function hooks.

# The four steps' seconds in the profile.
reported_steps() {
    jq -r '[.regions[] | select(.name | startswith("step_")).total_s] | join(" ")' "$GPTL_OUTPUT_DIR/timing.json"
}

group_hooks() {
    local empty timed sampled plain
    [[ -x ${programs:?}/codec ]] || return 0
    read -r empty _ < <(LD_PRELOAD=$programs/.libs/libempty_hooks.so "$programs/codec")
    read -r timed _ < <(GPTL_SAMPLE=0 "$programs/codec")
    sampled=$("$programs/codec")
    plain=$("$programs/codec_plain")
    echo "hooks_timed_ms $timed $empty"
    echo "hooks_ms ${sampled%% *} $empty"
    echo "steps ${plain#* } $(reported_steps)"
}
