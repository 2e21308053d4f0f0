#!/usr/bin/env bash
# Samples merge over ranks by name, time in MPI is no hot spot, and a stuck job shows its stacks.
# shellcheck source=ctests/modules/hotspots/harness.sh
. "${srcdir:?}/ctests/modules/hotspots/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
# shellcheck disable=SC2086 # These are lists of flags.
build job.c job $MPI_CPPFLAGS $MPI_LIBS

on_ranks 2 "$gptl" run --hotspots=499 ./job 2>messages
read_spots .
takes '^MPI_Init_thru_Finalize;main;shared_work ' 100 400
takes '^MPI_Init_thru_Finalize;main;own_work ' 100 400
(($(grep -c '^"MPI_Init_thru_Finalize","shared_work",' spots) == 1)) || fail "the ranks are not merged: $(<spots)"
json_is timing.json .sampling.ranks 2
exits 0 report --view findings -f csv
[[ $(grep '^"hotspot"' out | cut -d, -f3 | sort | xargs) == 'own_work shared_work' ]] ||
    fail "the hot spots are not the two functions: $(<out)"

shows_both() {
    "$gptl" top live 2>&1 | sed 's/ (job.c:[0-9]*)//g' >out
    # Intel's MPI has frames that are larger than a sample's copy of the stack.
    grep -q 'at main > own_work' out && grep -qE 'at main > meet > P?MPI_Barrier$|at \(stack cut\) > libmpi.so.12' out
}
rm timing.*
# shellcheck disable=SC2016 # The inner shell expands them.
on_ranks 2 bash -c 'echo $$ >>pids; exec "$0" run --live=live ./job endless' "$gptl" >said 2>messages &
await test -e ready
await shows_both
xargs kill -KILL <pids || true
wait
exits 0 report live
contains out ' > own_work (job.c:'
