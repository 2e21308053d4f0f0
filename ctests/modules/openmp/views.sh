#!/usr/bin/env bash
# The views of a stored profile with OpenMP, and its comparison with profiles that have no one tree.
# shellcheck source=ctests/modules/openmp/harness.sh
. "${srcdir:?}/ctests/modules/openmp/harness.sh"
need_command gcc
sample=$source/ctests/cli/samples/version1-openmp.json

gcc -O1 -fopenmp -I"$source/include" "$here/constructs.c" -o constructs
"$build/gptl" run -q -o joined ./constructs >/dev/null
"$build/gptl" run -q -o apart --no-openmp ./constructs >/dev/null
# The workers' "item" cannot be split among the constructs, so the regions are compared.
"$build/gptl" diff --all -f csv apart joined | tr -d '"' >rows
[[ $(grep -c item rows) == 1 ]] || fail "the rows are $(<rows)"

gcc -fopenmp -I"$source/include" "$here/lopsided.c" -o lopsided "${link[@]}"
"$build/gptl" run -q -o before --no-openmp ./lopsided
"$build/gptl" run -q -o after ./lopsided
"$build/gptl" diff --all -f csv before after | tr -d '"' | cut -d, -f1,8,9 | grep rows >out
[[ $(<out) == run/solve/rows,2,2 ]] || fail "the rows are $(<out)"
"$build/gptl" history --all before after >out
contains out rows
lacks out 'rows < solve'

# has VIEW TEXT: the sample's CSV has it.
has() {
    "$build/gptl" report --view "$1" -f csv "$sample" | tr -d '"' >out
    contains out "$2"
}
has findings 'thread_imbalance,solve,main,0,node01,0.070'
has findings 'serial,setup,,0,node01,0.03'
has threads '0,run/solve/rows,,,1,0.161315433'
has sites 'run/solve,omp parallel,main,./lopsided.c:14,1,0.32'
jq '.thread_table.rows[1].threads_s = [range(12) | if . == 10 then 8 else 1 end]' "$sample" >many.json
"$build/gptl" report --view threads many.json >out
contains out '10  111111111191  solve'

# Without "setup", the two paths of "solve" are one, with the waiting of both.
jq '.paths += [.paths[2] | .parent = 1]' "$sample" >twice.json
"$build/gptl" report --exclude setup -f csv twice.json | tr -d '"' | awk -F, '{ print $1, $NF }' >out
contains out $'run 0.140283305\nrun/solve 0.280566610\n'

# Of 8 s, A is 6 s, with 2 s in MPI; S is 1 s, L 0.75 s and H 0.25 s.
jq '.regions[0] += {total_s: 4, mpi_s: 1, openmp: {wait_s: 0, parallel_s: 3, in_teams_s: 6, useful_s: 5,
    imbalance_s: 0.75, idle_s: 1, workers_in_mpi_s: 1}}' "$sample" >terms.json
sample=terms.json has efficiency 'run,0.5,,,,,0.857142857,0.903225806,0.96875'

jq '.thread_table.rows[0].threads_s[0] = "long"' "$sample" >wrong.json
! "$build/gptl" report wrong.json 2>errors || fail "a text was taken for a time"
contains errors '"threads_s" should be a number'
