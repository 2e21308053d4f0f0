#!/usr/bin/env bash
# What each rank of a deadlocked job waits for, while it hangs and after it is killed.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
need_shared_libraries
has_libdw || skip "this build has no libdw"
[[ -n ${MPIEXEC:-} ]] || skip "configure found no MPI launcher"
# shellcheck source=examples/launch.sh
. "$source/examples/launch.sh"

# shellcheck disable=SC2086 # Several flags.
$CC -g $MPI_CPPFLAGS "$source/ctests/modules/sites/deadlock.c" -o deadlock $MPI_LIBS

launch() {
    # shellcheck disable=SC2086 # The launcher may come with options.
    LSAN_OPTIONS=detect_leaks=0 exec $MPIEXEC -n 4 "$gptl" run --live=live ./deadlock </dev/null
}

all_are_stuck() {
    exits 0 top live
    (($(grep -cE '^  rank .* > MPI_(Recv|Waitall|Bcast)$' out) == 3))
}

explains_all() {
    contains out 'waiting for a message from rank 1 (world rank 2) with tag 7 on a communicator of world ranks 3,2,1,0, called from receive_in_vain (deadlock.c:10) in main (deadlock.c:38)'
    contains out 'waiting for 3 requests, among them a message from any rank with any tag on the communicator "ocean", and a send to rank 3 with tag 9 on MPI_COMM_WORLD, and a collective call on MPI_COMM_WORLD, called from wait_in_vain (deadlock.c:19)'
    contains out 'waiting for a collective call with its root at rank 3 on the communicator "ocean", called from main (deadlock.c:42)'
    grep -qE 'last left MPI after MPI_Barrier, called from main \(deadlock.c:36\), [0-9.]+ [mun]?s ago' out ||
        fail "rank 3 is not explained: $(<out)"
}

start launch
await all_are_stuck
explains_all
kill -TERM "$job"
wait "$job" || true
read_run live
explains_all

# The time of a call that never ended belongs to its site.
json_is run.json '.paths[] | select(.name == "MPI_Recv") | [.sites[0].calls, .sites[0].total_s == .total_s, .total_s > 0]' '[0,true,true]'
exits 0 report --view sites run.json
has_row 'MPI_Recv receive_in_vain deadlock.c:10'
