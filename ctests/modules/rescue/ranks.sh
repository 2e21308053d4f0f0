#!/usr/bin/env bash
# Jobs that hang, are cancelled, or abort.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_program ctests/modules/rescue/job_program MPI
[[ -n ${MPIEXEC:-} ]] || skip "configure found no MPI launcher"
# shellcheck source=examples/launch.sh
. "$source/examples/launch.sh"

launch() {
    : >rank_errors
    # shellcheck disable=SC2086 # The launcher may come with options.
    LSAN_OPTIONS=detect_leaks=0 exec $MPIEXEC -n 4 "${past_launcher[@]}" \
        "$build/ctests/modules/rescue/job_program" "$1" </dev/null
}

shows_straggler() {
    exits 0 top live
    grep -qE '^  ranks 0,2-3, thread 0 for .*step > MPI_Barrier$' out
}

GPTL_LIVE=live start launch hang
await shows_straggler
grep -A1 'Where they are now' out | grep -qE '^\* rank 1, thread 0 for .*step > physics$' || fail "top shows $(<out)"
kill -TERM "$job"
wait "$job" || true
files_are 'timing.*.raw' 4
read_run .
contains out 'cut short by SIGTERM on ranks 0-3'
json_is run.json '[.run.ranks, .run.missing_ranks, (.paths[] | select(.name == "MPI_Allreduce").bytes_sent)]' '[4,0,16]'
open_regions_are '["MPI_Init_thru_Finalize","step","MPI_Barrier","physics"]'
contains rank_errors 'rank 1 thread 0 is in: MPI_Init_thru_Finalize > step > physics'

mkdir earlier
cp timing.*.raw earlier
rm timing.00000[03].*.raw
read_run .
contains out 'having left nothing here: ranks 0,3'
json_is run.json '[.run.ranks, .run.missing_ranks]' '[2,2]'

# The earlier job's ranks do not stand in for those that this one's launcher kills outright.
start launch abort
wait "$job" || true
cp earlier/* .
contains rank_errors 'rank 1 called MPI_Abort with code 7'
read_run .
contains out 'MPI_Abort with code 7 on rank 1'
json_is run.json '[.run.ranks + .run.missing_ranks, (.run.command | endswith("abort"))]' '[4,true]'

GPTL_LIVE=live start launch exit
wait "$job" || true
read_run live
contains out 'an exit without MPI_Finalize on rank 1'
json_is run.json .run.ranks 4

GPTL_LIVE=live start launch hang
touch go
ends_with 0
files_are 'live/*' 0
files_are 'timing.*.raw' 0
