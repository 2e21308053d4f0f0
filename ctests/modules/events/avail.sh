#!/usr/bin/env bash
# gptl_avail lists what can be counted, and nothing else.
# shellcheck source=ctests/modules/events/harness.sh
. "${srcdir:?}/ctests/modules/events/harness.sh"
export LSAN_OPTIONS=detect_leaks=0 # PAPI keeps what it has listed.

"$build/gptl_avail" >listed 2>err
contains listed 'thread_cpu_time '
contains listed 'peak_rss_growth,perf::PAGE-FAULTS'
"$build/gptl_avail" thread_cpu_time nonsense >out && fail "nonsense can be counted"
contains out $'thread_cpu_time can be counted\nnonsense cannot be counted: '

need_no_sanitizer "the played kernel is preloaded"
need_event perf::PAGE-FAULTS
contains listed 'perf::PAGE-FAULTS '
$CC -D_GNU_SOURCE -shared -fPIC "$source/ctests/modules/events/kernel.c" -o kernel.so -ldl
export LD_PRELOAD=$PWD/kernel.so
KERNEL_HAS=none "$build/gptl_avail" >listed 2>err
lacks listed 'perf::CYCLES '
lacks listed PAPI_TOT_CYC
lacks listed GPTL_IPC
contains err 'this machine gives no hardware counters'
export KERNEL_HAS=6
"$build/gptl_avail" >listed 2>err
contains listed 'perf::CYCLES '
[[ ! -s err ]] || fail "$(<err)"

# PAPI has presets only for the processors that it knows.
"$programs/probe" PAPI_TOT_INS || exit 0
grep -qE '^PAPI_TOT_CYC +Total cycles' listed || fail "$(head -n 40 listed)"
grep -qE '^GPTL_IPC +PAPI_TOT_INS / PAPI_TOT_CYC' listed || fail "$(head -n 40 listed)"
