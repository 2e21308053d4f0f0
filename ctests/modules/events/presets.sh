#!/usr/bin/env bash
# Presets, ratios, groups and refusals, through the real PAPI on a kernel that is played.
# shellcheck source=ctests/modules/events/harness.sh
. "${srcdir:?}/ctests/modules/events/harness.sh"
need_no_sanitizer "its shadow memory adds page faults"
need_event perf::PAGE-FAULTS
need_plain_libgptl
$CC -D_GNU_SOURCE -shared -fPIC "$source/ctests/modules/events/kernel.c" -o kernel.so -ldl
export LD_PRELOAD=$PWD/kernel.so KERNEL_HAS=6
need_event PAPI_TOT_INS
need_event PAPI_BR_MSP

count GPTL_IPC
[[ ! -s messages ]] || fail "$(<messages)"
json_is timing.json '.regions[] | select(.name == "touch").metrics
    | [.GPTL_IPC.numerator, .GPTL_IPC.denominator == .PAPI_TOT_CYC.value,
       (.GPTL_IPC | .value == .numerator / .denominator and .min.value <= .value and .value <= .max.value)]' '[4000,true,true]'
contains timing.000000 $'parentOH       IPC\n'

count branch,PAPI_TOT_CYC
json_is timing.json '[.metrics[] | select(.role == "event").name]' '["GPTL_BRMRT","PAPI_BR_MSP","PAPI_TOT_CYC"]'
contains timing.000000 'parentOH    BR_MSP  e6_/_sec   TOT_CYC  e6_/_sec  BRMISRAT self:BR_MSP'

KERNEL_HAS=1 count PAPI_TOT_INS,PAPI_TOT_CYC,perf::PAGE-FAULTS
says 'PAPI_TOT_CYC is not counted: it cannot be counted together with the events before it; set GPTL_MULTIPLEX=1'
metric_is touch PAPI_TOT_CYC . null
metric_is touch PAPI_TOT_INS .value 4000
metric_is touch perf::PAGE-FAULTS .value 4000

KERNEL_HAS=1 GPTL_MULTIPLEX=1 count PAPI_TOT_INS,GPTL_IPC
json_is timing.json '[.metrics[].estimate]' '[true,true,true]'
metric_is touch GPTL_IPC .threads 2
contains timing.000000 ' ~TOT_INS  e6_/_sec      ~IPC'

KERNEL_HAS=none count PAPI_TOT_CYC,GPTL_IPC,branch,perf::PAGE-FAULTS
says 'PAPI_TOT_CYC is not counted: this machine gives no hardware counters'
says 'GPTL_IPC is not counted: it needs PAPI_TOT_INS, and this machine gives no'
says 'branch is not counted: nothing in that group can be'
metric_is touch GPTL_IPC . null
metric_is touch perf::PAGE-FAULTS .value 4000

KERNEL_HAS=paranoia count PAPI_TOT_CYC
says 'PAPI_TOT_CYC is not counted: the kernel does not permit it (perf_event_paranoid is '
