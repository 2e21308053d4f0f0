#!/usr/bin/env bash
# A program whose threads and trees never hold still is killed at 200 moments, and read each time.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
compile "$CC" "$here/subject.c" subject -O0
RANDOM=8
mkdir profiles
kills=200
[[ -z ${STINT_ALREADY_RUN_BY:-} ]] || kills=20
for ((round = 0; round < kills; round++)); do
    if ((round % 2)); then
        signal=KILL setting=GPTL_LIVE=.
    else
        signal=TERM setting=GPTL_SIGNALS=1
    fi
    start env $setting ./subject churn
    sleep "0.00$((RANDOM % 10))$((RANDOM % 10))"
    kill -$signal "$job"
    dies_of $signal
    exits 0 report -f json -o "profiles/$round"
    exits 0 report "profiles/$round"
    contains out "SIG$signal"
done
# What was finished before the storm is exact, and what was open is marked.
jq -c '.paths | [(.[] | select(.name == "done").total_s), [.[:4][] | select(.open).name]]' profiles/* |
    sort -u >findings
[[ $(<findings) == '[2,["main","inner","worker"]]' ]] || fail "the profiles hold $(<findings)"
