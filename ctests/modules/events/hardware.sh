#!/usr/bin/env bash
# The processor's own events, where there are any.
# shellcheck source=ctests/modules/events/harness.sh
. "${srcdir:?}/ctests/modules/events/harness.sh"
need_event PAPI_TOT_INS
need_event PAPI_TOT_CYC

count ipc
[[ ! -s messages ]] || fail "$(<messages)"
# A store, an addition and a branch for each page at the least.
metric_is touch PAPI_TOT_INS '.value >= 3 * 4000 and .value < 100 * 4000' true
metric_is spin GPTL_IPC '.value > 0.01 and .value < 10' true
