#!/usr/bin/env bash
# Steps and the trace of a job whose ranks differ in their clocks and their numbers of steps.
# shellcheck source=ctests/modules/steps/harness.sh
. "${srcdir:?}/ctests/modules/steps/harness.sh"
need_program ctests/api/summary_program MPI
need_shared_libraries
need_plain_libgptl
# shellcheck disable=SC2086 # Several flags.
compile "$CC" "$here/job.c" job $MPI_CPPFLAGS $MPI_LIBS
cc -shared -fPIC "$here/other_clock.c" -o other_clock.so

run=("$gptl" run -q --step-region step --trace)
on_ranks 2 "${run[@]}" ./job : -n 1 "${run[@]}" sh -c "LD_PRELOAD=\$LD_PRELOAD:$PWD/other_clock.so exec ./job" 2>err || fail "$(<err)"
adds_up timing.json
exits 0 report --steps -f csv timing.json
contains out $'\n"given",steps,7,7,3,3,104,34.666666666,1,100,1,100\n'
contains out $'\n"given",steps,12,12,1,1,3,3,3,3,2,3\n'
exits 0 report
contains out '12 steps, though fewer on some ranks'
contains out 'Spike: given takes 100 s at step 7 on rank 1, against 2.00 s'

# No rank leaves a barrier before all have come. The estimate may be off by half a round trip.
json_is timing.trace.json '[.traceEvents[] | select(.name == "MPI_Barrier")] | group_by(.pid) | map(sort_by(.ts))
    | [length, (transpose | length, (map((map(.ts) | max) - (map(.ts + .dur) | min)) | max < 50000))]' '[3,10,true]'
json_is timing.trace.json '[.traceEvents[] | select(.ph == "X" and (.name | startswith("work")))] | length' $((33 * 201))
json_is timing.trace.json '[.traceEvents[] | select(.name == "crossing").ph] | add' '"bebebe"'
mv timing.trace.json whole.json

on_ranks 3 "${run[@]}" --trace-ranks 1-2 --trace-steps 3-4 --trace-calls 300 ./job 2>err || fail "$(<err)"
json_is timing.trace.json '[.traceEvents[] | select(.ph == "i") | [.pid / 4096 - 1, .name]] | sort' \
    '[[1,"buffer full: 105 later event(s) dropped"],[1,"end of step 3"],[2,"buffer full: 105 later event(s) dropped"],[2,"end of step 3"]]'
contains timing.json 'raise GPTL_TRACE_CALLS'
mv timing.trace.json full.json

mkdir timing.trace.json
on_ranks 3 "${run[@]}" ./job 2>err || fail "$(<err)"
contains err 'timing.trace.json": Is a directory'
lacks err traceEvents
on_ranks 2 "${run[@]}" --no-mpi ./job 2>err || fail "$(<err)"
jq -s '{traceEvents: map(.traceEvents) | add}' timing.00000[01].trace.json >joined.json

need_browser
timeout 200 node "$here/read_trace.cjs" "$(command -v chromium)" whole.json full.json joined.json >read.json
json_is read.json 'map(.complaints)' '[[],[],[]]'
json_is read.json 'map(.tracks | length)' '[6,4,4]'
json_is read.json '.[0].tracks["rank 2, thread 0"] | [.["MPI_Init_thru_Finalize/all/step" + ("", "/MPI_Barrier")]]' '[12,10]'
json_is read.json '.[1].tracks["rank 1, thread 0"]["MPI_Init_thru_Finalize/all/step"]' 2
