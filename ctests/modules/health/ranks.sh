#!/usr/bin/env bash
# The health of real jobs.
# shellcheck source=ctests/modules/health/harness.sh
. "${srcdir:?}/ctests/modules/health/harness.sh"
need_program ctests/api/summary_program MPI
# shellcheck disable=SC2086 # Several flags.
compile "$CC" "$subject" subject -D_GNU_SOURCE -DWITH_MPI $MPI_CPPFLAGS $MPI_LIBS

on_ranks 2 taskset -c "$core" "$gptl" run -q -o bound ./subject compute 2>err || fail "$(<err)"
findings bound
contains out $'\n"starved",'
(($(getconf _NPROCESSORS_ONLN) == 1)) || contains out 'Ranks 0 and 1 are bound to the same core'
exits 0 report --view ranks -f csv bound
[[ $(cut -d, -f1,9,23 out | xargs) == 'rank,cpus,ranks_sharing 0,1,1 1,1,1' ]] || fail "$(<out)"

on_ranks 2 "$gptl" run -q -o blocked ./subject blocked 2>err || fail "$(<err)"
findings blocked
contains out $'\n"io","output",,1,'
contains out 'while the other ranks wait'
json_is blocked/timing.json '.health.ranks | map([.mpi_s > 0.6, .io_s > 0.4]) | [.[0], .[1][1]]' '[[true,false],true]'
