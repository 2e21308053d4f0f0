# shellcheck shell=bash
# For bench/run: the groups that need MPI.

# nanoseconds_per_message RANKS THREADS PROGRAM
nanoseconds_per_message() {
    ${launcher:?} -n "$1" "$3" -t "$2" </dev/null | LC_ALL=C awk '{ print 1e9 / $1 }'
}

# message_rate NAME RANKS THREADS
message_rate() {
    echo "$1 $(nanoseconds_per_message "$2" "$3" "${programs:?}/../examples/message_rate")" \
        "$(nanoseconds_per_message "$2" "$3" "$programs/message_rate_plain")"
}

has_mpi() {
    [[ -x $programs/wrappers && -n $launcher ]]
}

group_wrappers() {
    ! has_mpi || GPTL_MPI_SITES=0 GPTL_WAITING=0 $launcher -n 1 "$programs/wrappers" </dev/null
}

group_rates() {
    has_mpi || return 0
    message_rate rate_2_ranks 2 1
    message_rate rate_2_threads 1 2
}

group_summary() {
    ! has_mpi || $launcher -n 2 "$programs/summary" </dev/null
}
