# shellcheck shell=bash
# For bench/run: what all of gptl run costs real programs, from start to exit. A machine's speed drifts
# by several percent from one run to the next, so plain timings cannot resolve 1%. These are two ways that can.

# Prints the first two processors that programs can be bound to, or the only one twice.
two_processors() {
    local processor found=()
    for ((processor = 0; processor < $(nproc --all) && ${#found[@]} < 2; processor++)); do
        ! taskset -c "$processor" true 2>/dev/null || found+=("$processor")
    done
    echo "${found[0]} ${found[-1]}"
}

# run_apart PROCESSOR COMMAND...: enters a new folder, and runs it there. It is for a subshell.
run_apart() {
    local inputs=$PWD
    cd "$(mktemp -d "$PWD/run.XXXXXX")" || return
    cp "$inputs"/*.in .
    TMPDIR=$PWD OMP_NUM_THREADS=1 taskset -c "$1" "${@:2}" >log 2>&1 </dev/null
}

# summarise NAME [EXTRA]: reads each pair's added seconds and bare seconds. EXTRA thousandths are added to the mean.
summarise() {
    LC_ALL=C awk -v name="$1" -v extra="${2:-0}" '
        { bare += $2; more = 1000 * $1 / $2; sum += more; squares += more * more }
        END {
            if (NR < 2) exit 1
            student = 1.96 + 2.4 / (NR - 1) + 3 / (NR - 1) ^ 2 + 5.4 / (NR - 1) ^ 4
            print name "_per_mille", sum / NR + extra, 10
            print name "_margin", student * sqrt((squares - sum * sum / NR) / (NR - 1) / NR), 10
            print name "_bare_s", bare / NR, 1
        }'
}

# cpu_seconds PROCESSOR COMMAND...: prints the user and system time of all its threads.
cpu_seconds() {
    local TIMEFORMAT='%3U %3S'
    { time run_apart "$@"; } 2>&1
}

# pairs_on PROCESSOR COMMAND...
pairs_on() {
    local watched=watched.$BASHPID bare
    for _ in 1 2; do
        cpu_seconds "$1" "${programs:?}/../gptl" run -q "${@:2}" >"$watched" &
        bare=$(cpu_seconds "$@")
        wait $!
        LC_ALL=C awk '{ print $1 + $2 - $3 - $4, $3 + $4 }' <<<"$(<"$watched") $bare"
    done
}

# paired NAME COMMAND...: a bare copy and one under gptl run share a processor, where the kernel lets them take
# turns of milliseconds, and so they meet the same drift. This leaves nothing out. But each copy lasts twice as long
# as it would alone, so Stint's threads wake more often for the same work, and the result errs on the high side.
paired() {
    local processor
    {
        for processor in $(two_processors); do
            pairs_on "$processor" "${@:2}" &
        done
        wait
    } | summarise "$1"
}

# perf cannot see the interrupts that take Stint's samples. This prints their cost in thousandths, from what a loop's
# own thread loses at 50 times the usual rate.
interrupts_per_mille() {
    # shellcheck disable=SC2016 # The field is awk's.
    local loop='BEGIN { while (i++ < 3e7) continue; getline <"/proc/self/schedstat"; print $1 }' processor bare
    read -r processor _ < <(two_processors)
    taskset -c "$processor" "$programs/../gptl" run -q --hotspots=5050 awk "$loop" >sampled &
    bare=$(taskset -c "$processor" "$programs/../gptl" run -q --no-hotspots awk "$loop")
    wait $!
    LC_ALL=C awk -v bare="$bare" '{ print 1000 * (1 - bare / $1) / 50 }' sampled
}

# seconds_outside FILE PROCESSOR COMMAND...: prints the CPU time outside the code of a file, and all of it.
seconds_outside() {
    run_apart "$2" perf record -q -e cpu-clock -c 200000 "${@:3}"
    perf script -F ip,dso | LC_ALL=C awk -v file="$1" '!index($0, file) { outside++ } END { print outside / 5000, NR / 5000 }'
}

# counted NAME FILE COMMAND...: the noise is in the program's own code, which lies in FILE and does the same work
# either way. So this compares the time in everything else: Stint, its threads, other libraries and the kernel.
# It leaves out only what the program loses by Stint's use of the caches.
counted() {
    local pair processors bare interrupts
    interrupts=$(interrupts_per_mille)
    read -ra processors < <(two_processors)
    for ((pair = 0; pair < ${BENCH_SLOWDOWN_PAIRS:-3}; pair++)); do
        seconds_outside "$2" "${processors[pair % 2]}" "$programs/../gptl" run -q "${@:3}" >watched &
        bare=$(seconds_outside "$2" "${processors[1 - pair % 2]}" "${@:3}")
        wait $!
        LC_ALL=C awk '{ print $1 - $3, $4 }' <<<"$(<watched) $bare"
    done | summarise "$1" "$interrupts"
}

can_count() {
    perf record -q -e cpu-clock:k -o trial.data true >/dev/null 2>&1
}

prepare_lammps() {
    command -v lmp >/dev/null || return
    printf '%s\n' 'units lj' 'lattice fcc 0.8442' 'region box block 0 20 0 20 0 20' 'create_box 1 box' \
        'create_atoms 1 box' 'mass 1 1' 'velocity all create 1.44 87287' 'pair_style lj/cut 2.5' 'pair_coeff 1 1 1 1' \
        'neigh_modify every 20 delay 0 check no' 'fix 1 all nve' 'run 1000' >melt.in
}

group_lammps_paired() {
    prepare_lammps || return 0
    paired paired lmp -in melt.in
}

# Some builds have the code in the program, and others in a library.
group_lammps() {
    prepare_lammps && can_count || return 0
    counted lammps "$(ldd "$(command -v lmp)" | grep -om1 liblammps | head -1 || echo /lmp)" lmp -in melt.in
}

# BENCH_CLOVERLEAF names a build of CloverLeaf. Its time varies by some percent with the pages that a process happens
# to get, so even copies that share a processor differ too much. A larger mesh adds the noise of its page faults.
group_cloverleaf() {
    [[ -x ${BENCH_CLOVERLEAF:-} ]] && can_count || return 0
    printf '%s\n' '*clover' 'state 1 density=0.2 energy=1.0' \
        'state 2 density=1.0 energy=2.5 geometry=rectangle xmin=0.0 xmax=5.0 ymin=0.0 ymax=2.0' \
        x_cells=480 y_cells=480 xmin=0.0 ymin=0.0 xmax=10.0 ymax=10.0 initial_timestep=0.04 timestep_rise=1.5 \
        max_timestep=0.04 end_time=1000 end_step=700 '*endclover' >clover.in
    counted cloverleaf "/${BENCH_CLOVERLEAF##*/})" "$BENCH_CLOVERLEAF"
}
