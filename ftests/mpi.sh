#!/usr/bin/env bash
# The functions that take a communicator, from Fortran.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ftests/mpi_program "MPI for Fortran"
need_command jq
need_plain_libgptl

on_ranks 3 "$build/ftests/mpi_program" 2>errors || fail "$(<errors)"
contains errors 'MPI is not initialised'
contains timing.summary $'\nwork        3      3     2.000     1.000     3.000 (     2)'
contains timing.summary $'\nwait        6      3 '
contains by_include $'\nwork        3      3     2.000 '
contains by_type $'\nwork        2      2     2.500     0.707     3.000 (     1)'
json_is by_integer.json '[.run.ranks, .regions[0].total_s]' '[2,5]'
