#!/usr/bin/env bash
# The first finding names the planted cause, and a healthy run has none. These are real runs, so they need two idle
# processors, and each gets three tries.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_program ctests/modules/mpi/calls_program MPI
need_shared_libraries
need_no_sanitizer "that changes where the time goes"
[[ -n ${STINT_ALONE:-} ]] || skip "the planted causes need the machine to themselves, so ./dev ci runs them last"
mapfile -t cpus < <(taskset -cp $$ | sed 's/.*: //' | tr , '\n' | while IFS=- read -r from to; do seq "$from" "${to:-$from}"; done)
((${#cpus[@]} >= 2)) || skip "the planted causes need two processors"

idle_ticks() {
    awk -v a="cpu${cpus[0]}" -v b="cpu${cpus[1]}" '$1 == a || $1 == b { sum += $5 } END { print sum }' /proc/stat
}

need_idle_machine() {
    local before
    before=$(idle_ticks)
    sleep 0.5
    (($(idle_ticks) - before >= 85)) || skip "the machine is busy, which would be the first finding"
}

threads=1
on=${cpus[0]},${cpus[1]}
before_run=:

# finds RANKS 'PROGRAM [unmarked]' PATTERN: the pattern is for the start of the first finding's row.
finds() {
    local first
    for _ in 1 2 3; do
        rm -rf run
        # shellcheck disable=SC2086 # The program has up to two words.
        on_ranks "$1" bash -c "$before_run; exec \"\$@\"" - env "OMP_NUM_THREADS=$threads" taskset -c "$on" \
            "$build/gptl" run -o run ./planted $2 >log 2>&1 || [[ $2 == crash ]] || fail "$2 failed: $(<log)"
        exits 0 report run --view findings -f csv
        first=$(sed -n 2p out | tr -d '"')
        # shellcheck disable=SC2053 # It is a pattern.
        [[ $first != $3 ]] || return 0
        echo "$2: $first"
        need_idle_machine
    done
    fail "$2 does not begin with $3:"$'\n'"$(<out)"
}

is_healthy() {
    finds "$1" "$2" '@(hotspot,*|)'
    exits 0 report run
    contains out 'looks healthy'
}

need_idle_machine
compile "${MPICC:-$CC}" "$source/ctests/causes/planted.c" planted -O1 -g -fopenmp

is_healthy 2 balanced
is_healthy 2 sleeping
threads=2 is_healthy 1 even_threads

finds 2 slow_rank 'imbalance,guilty,*,1,*'
finds 2 moving 'imbalance,guilty,*'
finds 2 halo 'imbalance,guilty,*,1,*'
finds 2 no_collective 'imbalance,guilty,*'
finds 2 one_rank_alone 'imbalance,guilty,*,0,*'
if has_libdw; then
    finds 2 'slow_rank unmarked' 'imbalance,*,guilty,1,*'
    finds 2 'balanced unmarked' 'hotspot,*,innocent,*'
fi
finds 2 large_messages 'transfer,*MPI_Allreduce*'

on=${cpus[0]} finds 2 balanced 'starved,*'
on=${cpus[0]} threads=2 finds 1 even_threads 'starved,*'
if [[ $(stat -f -c %T .) != @(tmpfs|ramfs) ]]; then
    finds 2 synchronous_output 'io,*,0,*'
fi
before_run='ulimit -d 600000' finds 1 near_the_limit 'memory,*'

threads=2 finds 1 uneven_threads 'thread_imbalance,*'
threads=2 finds 1 one_rank_alone 'serial,guilty,*'

finds 1 tiny_regions 'overhead,guilty,*'
finds 2 warm_up 'warm_up,guilty,*'
finds 2 spike 'spike,guilty,*'
finds 2 drift 'drift,guilty,*'
finds 2 crash 'cut_short,*SIGABRT*'
