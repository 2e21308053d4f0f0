#!/usr/bin/env bash
# diff and scale on real MPI runs. The times differ so much that no load can change the verdicts.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_program ctests/modules/mpi/calls_program MPI
need_shared_libraries
compile "${MPICC:-$CC}" "$source/ctests/cli/compare/job.c" job

on_ranks 1 "$gptl" run -q -o alone ./job 200 900
on_ranks 2 "$gptl" run -q -o slow ./job 200 900
on_ranks 2 "$gptl" run -q -o quick ./job 200 10
exits 1 diff --fail-above 50% --min-time 500ms -f json quick slow
json_is out '[.rows[] | select(.region == "output" or .region == "MPI_Barrier") | [.region, .is, .fails]] | sort' \
    '[["MPI_Barrier","waiting",false],["output","slower",true]]'
json_is out '[.rows[] | select(.region == "exchange").fails]' '[false]'
contains out 'To blame: output, by '
contains out 'most on rank 0.'
exits 0 scale alone slow
contains out 'First to stop scaling: output, on 2 ranks'
json_is slow/timing.json '.run.mpi_library | test("MPI")' true
