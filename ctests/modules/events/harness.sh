# shellcheck shell=bash
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_command jq

programs=$build/ctests/modules/events

# need_event NAME
need_event() {
    need_program ctests/modules/events/probe PAPI
    "$programs/probe" "$1" || skip "PAPI cannot count $1 on this machine"
}

# count EVENTS
count() {
    GPTL_EVENTS=$1 "$programs/pages" 2>messages
}

# metric_is REGION METRIC FILTER VALUE
metric_is() {
    json_is timing.json ".regions[] | select(.name == \"$1\") | .metrics[\"$2\"] | $3" "$4"
}

# says TEXT: on standard error, once, and in the report.
says() {
    [[ $(grep -cF -- "$1" messages) == 1 ]] || fail "not once \"$1\" in: $(<messages)"
    contains timing.000000 "$1"
}
