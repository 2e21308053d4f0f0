#!/usr/bin/env bash
# What the wrappers write, and how they live with a program's own use of the library.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
need_command jq

# play SCENE [RANKS]
play() {
    rm -f timing.*
    on_ranks "${2:-2}" "$build/ctests/modules/mpi/scenes_program" "$1" 2>errors || fail "$1: $(<errors)"
}

# Each path as "parent/name calls sent received".
# shellcheck disable=SC2016 # The variable is jq's.
paths='.paths as $p | [$p[] | "\(if .parent then $p[.parent].name[:8] else "" end)/\(.name) \(.calls) \(.bytes_sent) \(.bytes_received)"]'
region() {
    echo ".regions[] | select(.name == \"$1\")"
}

play unmarked
[[ ! -s errors ]] || fail "$(<errors)"
[[ $(echo timing.*) == 'timing.000000 timing.000001 timing.json timing.summary' ]] || fail "$(ls)"
json_is timing.json "$paths" '["/MPI_Init_thru_Finalize 2 0 0","MPI_Init/MPI_Sendrecv_replace 4 144 144","MPI_Init/MPI_Finalize 2 0 0"]'
json_is timing.json '.regions[1] | [.sizes_sent, .sizes_received]' '[[[8,2],[64,2]],[[8,2],[64,2]]]'
json_is timing.json '.regions | .[0].mpi_s - .[1].total_s - .[2].total_s | fabs < 1e-10' true
contains timing.000001 $'parentOH AVG_MPI_BYTES\n  MPI_Init_thru_Finalize '
contains timing.000001 $'    7.200e+01\n'
grep -qE "%.* $(uname -n) +MPI_Init_thru_Finalize" timing.summary || fail "no efficiency row"
contains timing.summary $'\n               144                144  MPI_Sendrecv_replace\n'
contains timing.summary $'\n          64            2            2  MPI_Sendrecv_replace'
lacks timing.summary WARNING

# A rerun replaces the files of the last.
on_ranks 2 "$build/ctests/modules/mpi/scenes_program" unmarked
[[ $(echo timing.mpi*) == 'timing.mpi*' ]] || fail "$(ls)"

# Rank 1 printed its own file. A receive whose run had ended is credited to the wait.
play own_run
json_is timing.json "$paths" '["/MPI_Init_thru_Finalize 2 0 0","MPI_Init/MPI_Sendrecv_replace 4 16 16","MPI_Init/MPI_Irecv 2 0 0","MPI_Init/step 4 0 0","step/MPI_Sendrecv_replace 4 32 32","MPI_Init/MPI_Send 2 24 0","MPI_Init/MPI_Wait 2 0 24","MPI_Init/MPI_Finalize 2 0 0"]'
json_is timing.json '[.facts[].value, .regions[0].open]' '["own",null]'
contains timing.000000 MPI_Irecv
contains timing.000000 '%_of_step'
lacks timing.000001 'WARNING: thread'
lacks timing.000001 MPI_Irecv

play own_summary
json_is timing.json "$(region step).calls" 2
json_is timing.mpi.json "$(region step).calls" 4
json_is timing.mpi.json "$(region meet) | .mpi_s > 0" true
contains timing.mpi.summary $'\nstep '

play early
[[ ! -s errors ]] || fail "$(<errors)"
json_is timing.json "$paths" '["/total 0 0 0","total/MPI_Init_thread 2 0 0","total/MPI_Init_thru_Finalize 2 0 0","MPI_Init/step 2 0 0","step/MPI_Sendrecv_replace 2 16 16","MPI_Init/MPI_Finalize 2 0 0"]'
lacks timing.000000 WARNING

play apart
json_is timing.json "$paths | map(select(test(\"Irecv|Wait\")))" \
    '["poster/MPI_Irecv 4 0 56","waiter/MPI_Wait 2 0 0","waiter/MPI_Wait 2 0 0"]'

play huge
json_is timing.json '[.regions[1:][] | select(.name != "MPI_Finalize") | [.bytes_sent, .bytes_received]]' \
    '[[8598323200,0],[4299161600,0],[0,4299161600]]'
json_is timing.json '.regions[1].sizes_sent' '[[4294967296,2]]'

GPTL_MPI_MATRIX=1 GPTL_RANK_FILES=1-2:2 play matrix 3
[[ $(echo timing.0*) == timing.000001 ]] || fail "$(ls)"
[[ $(<timing.matrix.csv) == $'source,destination,messages,bytes\n0,1,1,20\n1,0,3,28\n2,0,2,16' ]] ||
    fail "$(<timing.matrix.csv)"
GPTL_MPI_MATRIX=1 GPTL_RANK_FILES=none GPTL_MPI_MERGE=0 play matrix 3
[[ $(echo timing.*2*) == 'timing.000002.json timing.000002.matrix.csv' ]] || fail "$(ls)"
contains timing.000002.matrix.csv $'bytes\n2,0,2,16'

syncs='[.regions[] | select(.name | startswith("sync")) | "\(.name) \(.calls)"] | sort'
GPTL_SYNC_MPI=1 play waits
json_is timing.json "$syncs" '["sync_Allreduce 2","sync_Bcast 2","sync_Recv 1"]'
play sync_by_all
json_is timing.json "$syncs" '["sync_Allreduce 2","sync_Bcast 2","sync_Recv 1"]'
play sync_by_one
json_is timing.json "$syncs" '["sync_Recv 1"]'
contains errors 'not every rank asked for it'
# The rank that did not ask receives with MPI_ANY_TAG, and must get the program's message.
play sync_by_first
json_is timing.json "$syncs" '[]'

# A rank that waits long saves its own profile. The merge then replaces that, and counts the wait as MPI's.
play straggler
contains errors 'rank 0 has waited a minute for other ranks in MPI_Finalize'
json_is saved.json "[.run.ranks, ($(region MPI_Sendrecv_replace) | .calls)]" '[1,1]'
[[ ! -e timing.000000.json ]] || fail "the saved profile outlasts the merge"
json_is timing.json "$(region MPI_Finalize) | [.kind, .slowest.rank]" '["mpi",0]'
