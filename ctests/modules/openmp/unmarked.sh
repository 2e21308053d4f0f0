#!/usr/bin/env bash
# Programs in Fortran and C++ that have no regions, and what the command makes of them.
# shellcheck source=ctests/modules/openmp/harness.sh
. "${srcdir:?}/ctests/modules/openmp/harness.sh"
need_command gfortran
need_command g++

g++ -std=c++17 -fopenmp "$here/old_calls.cpp" -o old_calls
echo '3 members, and the sum 33670' >bare
behaves "$build/gptl" run ./old_calls
contains errors 'too many kinds of task'
json_is timing.json '[.paths[] | [.name, ([.sites[].team_sizes] | sort)]]' '[["old_calls",[2,3]]]'

gfortran -g -fopenmp "$here/uneven.f90" -o uneven
echo 'failures 0' >bare
behaves "$build/gptl" run ./uneven
# A sleep lasts at least as long as it was asked to, however busy the machine is.
json_is timing.json '.thread_table.rows | map([.name, .calls, .threads_s[1] >= 0.4])' '[["uneven",1,true]]'
"$build/gptl" report -f csv >rows
[[ $(head -n 1 rows) == *,thread_wait_s ]] || fail "the columns are $(head -n 1 rows)"
! has_libdw || json_is timing.json '.paths[0].sites[0].callers[0].source | test("uneven.f90:1[567]$")' true
