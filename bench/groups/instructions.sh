# shellcheck shell=bash
# For bench/run: the instructions of each hot path, as callgrind counts them. They are the same on every
# x86-64 processor, however busy it is.

# count_in [NAME=VALUE...] [LAUNCHER...] -- PROGRAM [ARGUMENT...]: prints its cases as CASE_instr. The program says what each
# of callgrind's dumps was (harness.h).
count_in() {
    local before=() name units dump=0
    while [[ $1 != -- ]]; do before+=("$1") && shift; done
    [[ -x ${programs:?}/$2 ]] || return 0
    rm -f callgrind.*
    env BENCH_COUNT=1 "${before[@]}" valgrind -q --tool=callgrind --callgrind-out-file=callgrind.out --collect-atstart=no \
        --toggle-collect=counted_round --toggle-collect=stint_calibrate_hooks --zero-before=counted_round \
        --dump-after=counted_round "$programs/$2" "${@:3}" </dev/null >rounds
    while read -r name units; do
        dump=$((dump + 1))
        echo "$name $units $(sed -n 's/^totals: //p' "callgrind.out.$dump")"
    done <rounds | LC_ALL=C awk '
        $3 + 0 <= 0 { print "bench: callgrind counted nothing in " $1 >"/dev/stderr"; exit 2 }
        { sum[$1] += $3 / $2 }
        END { for (name in sum) printf "%s_instr %.0f 1\n", name, sum[name] }'
}

# Other instruction sets have other counts.
can_count() {
    [[ $(uname -m) == x86_64 ]] && command -v valgrind >/dev/null
}

group_pair_instructions() {
    can_count || return 0
    count_in -- overhead
    count_in -- scopes
    count_in -- fortran
    count_in -- climate
    count_in -- timeline trace
}

group_step_instructions() {
    ! can_count || count_in -- timeline
}

group_hook_instructions() {
    can_count || return 0
    # Under callgrind no call is brief, unless the clock stands still.
    count_in GPTL_UTR=placebo -- hooked hook
    count_in GPTL_SAMPLE=0 -- hooked hook_timed
}

group_mpi_instructions() {
    # shellcheck disable=SC2086 # The launcher may have options.
    ! can_count || ! has_mpi || count_in HWLOC_COMPONENTS=-x86 GPTL_MPI_SITES=0 GPTL_WAITING=0 ${launcher:?} -n 1 -- wrappers
}
