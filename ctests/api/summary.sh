#!/usr/bin/env bash
# The summary over ranks, with times that the program gives, so that every figure is known.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/api/summary_program MPI
need_command jq
need_plain_libgptl
program=$build/ctests/api/summary_program

GPTL_UTR=placebo on_ranks 3 "$program" hybrid 2>errors
contains errors 'cannot make a summary: MPI has been finalised'
contains timing.summary 'WARNING: "main" is still on, and its time so far is included (3 threads).'
contains timing.summary $'\nTotal ranks in communicator=3\nnthreads on rank 0=2\n'
contains timing.summary '

name          ncalls nranks mean_time   std_dev   wallmax (rank  thread)   wallmin (rank  thread)
work               6      3     4.000     2.000     6.000 (     2     1)     1.000 (     0     0)
main               0      3     0.000     0.000     0.000 (     0     0)     0.000 (     0     0) !
barrier            3      3     0.000     0.000     0.000 (     0     0)     0.000 (     0     0)
worker_only        2      2     1.500     0.707     2.000 (     2     1)     1.000 (     1     1)
only_on_2          1      1     5.000     0.000     5.000 (     2     0)     5.000 (     2     0)'
json_is timing.json '[.paths[] | [.name, .parent, .calls]]' \
    '[["work",null,6],["main",null,0],["barrier",1,3],["worker_only",null,2],["only_on_2",1,1]]'
json_is timing.json '[.run.ranks, .run.threads, .facts[0].value, [.hosts[].rank]]' \
    '[3,6,"from rank 0",[0,1,2]]'

for ranks in 1 2 7; do
    GPTL_UTR=mpiwtime on_ranks $ranks "$program" ragged 2>errors
    json_is timing.json '[.run.clock, ([.regions[].calls] | add // 0)]' \
        "[\"MPI_Wtime\",$((5000 * (ranks - 1)))]"
done
contains timing.summary '
region_6000         5      5     4.000     1.581     6.000 (     6)     2.000 (     2)
'

rm timing.*
on_ranks 5 "$program" communicators 2>errors
contains even 'work        3      3     3.000     2.000     5.000 (     0)     1.000 (     2)'
contains odd 'work        2      2     3.000     1.414     4.000 (     0)     2.000 (     1)'
contains self 'work        1      1     2.000     0.000     2.000 (     0)     2.000 (     0)'
json_is both.json '[.run.ranks, .regions[0].total_s]' '[5,15]'
contains errors 'the communicator is null'
[[ ! -e timing.json && ! -e timing.summary ]] || fail "a file that nobody asked for"

# Rank 2 passes on rank 3's profile, though it has none of its own.
on_ranks 4 "$program" failures 2>errors
contains errors 'cannot write "no/such/folder"'
contains errors 'work        4      4     2.500'
contains timing.summary 'WARNING: 1 rank(s) could not contribute'
contains timing.summary 'work           3      3     2.333     1.528     4.000 (     3)'

GPTL_ONLYPRINT_RANK0=1 GPTL_DOPR_MEMUSAGE=1 on_ranks 2 "$program" mistake 2>errors
contains errors on_rank_0
lacks errors on_rank_1
contains procsiz.000001 'End on_rank_1 RSS grew to'
