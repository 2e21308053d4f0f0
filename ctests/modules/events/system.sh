#!/usr/bin/env bash
# What needs no PAPI.
# shellcheck source=ctests/modules/events/harness.sh
. "${srcdir:?}/ctests/modules/events/harness.sh"
count thread_cpu_time,peak_rss_growth
[[ ! -s messages ]] || fail "$(<messages)"
metric_is spin thread_cpu_time '.value >= 0.05' true
# The thread that waited used next to none of that.
metric_is wait thread_cpu_time '.value < 0.025' true

page=$(getconf PAGESIZE)
slack=1
! has_sanitizer || slack=10 # Its shadow of the memory grows too.
metric_is touch peak_rss_growth ".value / $page | . > 3600 and . < 4400 * $slack" true
GPTL_DOPR_MEMUSAGE=1 count ''
metric_is touch rss_growth ".max.value / $page | . > 2800 and . < 3200 * $slack" true
contains timing.000000 ' RSS_growth self:RSS_growth'

if [[ ! -x $programs/probe ]]; then
    count PAPI_TOT_CYC,thread_cpu_time
    says 'PAPI_TOT_CYC is not counted: this build has no PAPI'
    metric_is spin thread_cpu_time .threads 1
fi
