#!/usr/bin/env bash
# The trace of a single process, with functions in it.
# shellcheck source=ctests/modules/steps/harness.sh
. "${srcdir:?}/ctests/modules/steps/harness.sh"
need_shared_libraries
compile "$CC" "$here/model.c" model -finstrument-functions -rdynamic

# GPTLinitialize begins a new run, which cuts main in two.
exits 0 run -o traced --trace ./model 1 1 1
json_is traced/timing.trace.json '[.traceEvents[] | select(.ph == "X").name] | group_by(.) | map([.[0], length])' '[["frame",100],["main",2]]'
json_is traced/timing.trace.json '[.traceEvents[] | select(.ph == "i")] | length' 100
exits 0 run -o plain ./model 1 1 1
[[ ! -e plain/timing.trace.json ]] || fail "there is a trace that nobody asked for"

for wrong in 0 5-4 -3 1-2-3 x; do
    exits 0 run --trace-steps "$wrong" ./model 1 1 1
    contains err "GPTL_TRACE_STEPS=\"$wrong\" is ignored"
done
exits 0 run --trace-steps 99- ./model 1 1 1
json_is timing.trace.json '[.traceEvents[] | select(.name == "frame")] | length' 2
exits 0 run --trace-steps 500 ./model 1 1 1
contains err 'never reached'
