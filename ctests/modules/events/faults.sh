#!/usr/bin/env bash
# The kernel's events, against known answers.
# shellcheck source=ctests/modules/events/harness.sh
. "${srcdir:?}/ctests/modules/events/harness.sh"
need_no_sanitizer "its shadow memory adds page faults"
need_event perf::PAGE-FAULTS

count perf::PAGE-FAULTS,perf::TASK-CLOCK
[[ ! -s messages ]] || fail "$(<messages)"
metric_is touch perf::PAGE-FAULTS '[.value, .self, .min.value, .max.value, .max.thread > 0]' '[4000,4000,1000,3000,true]'
metric_is spin perf::TASK-CLOCK '.value > 4e7' true

GPTL_MULTIPLEX=1 count perf::PAGE-FAULTS
metric_is touch perf::PAGE-FAULTS .value 4000

LIBPFM_DISABLED_PMUS=amd64,ix86arch,skl,skx,clx,icl,icx,spr,hsw,bdw,arm count perf::PAGE-FAULTS,thread_cpu_time
metric_is spin thread_cpu_time .threads 1
