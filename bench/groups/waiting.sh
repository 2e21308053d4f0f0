# shellcheck shell=bash
# For bench/run: the cost, the memory and the truth of the split into waiting and transfer.

waiting_on_two_ranks() {
    rm -f timing.*
    ${launcher:?} -n 2 "${programs:?}/waiting" "$@" </dev/null
}

group_waiting() {
    [[ -x $programs/waiting && -n $launcher ]] || return 0
    local truth
    waiting_on_two_ranks cost
    truth=$(waiting_on_two_ranks truth)
    jq -r "\"wait_error_percent \\(100 * (.total_waiting.wait_s / $truth - 1) | fabs) 10\"" timing.json
}

# The log is full after a thousandth of these calls.
group_waiting_memory() {
    [[ -x $programs/waiting && -n $launcher ]] || return 0
    local with without
    with=$(waiting_on_two_ranks memory 20000000)
    without=$(GPTL_WAITING=0 waiting_on_two_ranks memory 1)
    echo "waiting_mb $with 4 less $without"
}
