#!/usr/bin/env bash
# The climate dialect from Fortran, on ranks and threads.
# shellcheck source=ctests/e3sm/harness.sh
. "${srcdir:?}/ctests/e3sm/harness.sh"
need_program ftests/mpi_program "MPI for Fortran"

# shellcheck disable=SC2086 # Several flags.
$FC -fopenmp $MPI_FCFLAGS "$here/model.F90" -o model "${dialect[@]}" $MPI_FCLIBS
on_ranks 3 ./model 2>err || fail "$(<err)"
contains model_timing_stats $'TASKS) *****\n\n$Id: '
contains model_timing_stats '
name         on  processes  threads        count      walltotal   wallmax (proc   thrd  )   wallmin (proc   thrd  )
"CPL:RUN"     -          3        3 3.000000e+01   3.000000e+01    15.000 (     2      0)     5.000 (     0      0)
'
rows=$(awk '/^"/ { printf "%s %s %d %d, ", $1, $2, $4, $5 }' model_timing_stats)
[[ $rows == '"CPL:RUN" - 3 30, "a:column" - 3 30, "a:after" - 3 30, "handled" - 3 30, "wait" - 3 3, '\
'"t_prf" y 0 0, "a:t:column" - 3 30, "CPL:OCN" - 1 2, ' ]] || fail "$rows"
json_is timing.json '[.run.ranks, .regions[0].total_s]' '[3,30]'

has_yajl || exit 0
rm timing.json
"$build/gptl" report -f json . >read.json
json_is read.json '[.run.ranks, .regions[0].total_s, .regions[0].calls]' '[3,30,30]'
