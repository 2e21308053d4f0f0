# shellcheck shell=bash
# For bench/run: what sampling costs, and what all of gptl run costs real programs.

group_sampled_pair() {
    "${programs:?}/hotspots" pair
}

# At this rate the samples fall on 10,000 instructions, as those of a long run do.
group_sampled_exit() {
    local ms with without
    read -r _ without < <("$programs/hotspots" large)
    read -r ms with < <(GPTL_HOTSPOTS=5000 "$programs/hotspots" large)
    echo "naming_ms $ms 1000"
    echo "sampling_mb $with 16 less $without"
}

group_interruptions() {
    GPTL_HOTSPOTS=1000 "$programs/hotspots" interrupted
    GPTL_HOTSPOTS=1000 GPTL_HOTSPOTS_TIMER=1 "$programs/hotspots" interrupted_by_timer
}

# cpu_seconds FOLDER COMMAND...: runs it on the first processor that this shell may use. It begins
# stopped, with its pid in FOLDER/pid.
cpu_seconds() {
    local TIMEFORMAT='%3U %3S' processor
    processor=$(taskset -pc $$ | sed 's/.*: //; s/[-,].*//')
    cp ./*.in "$1"
    cd "$1" || return
    # shellcheck disable=SC2016 # The inner shell expands them.
    { time TMPDIR=$PWD OMP_NUM_THREADS=1 taskset -c "$processor" sh -c 'echo $$ >pid; kill -STOP $$; exec "$@"' sh "${@:2}" \
        >log 2>&1 </dev/null; } 2>&1
}

# take_turns FOLDER...: lets one program run at a time, until all have ended.
take_turns() {
    local folder running=1
    for folder; do
        until [[ -s $folder/pid ]]; do sleep 0.1; done
    done
    while ((running)); do
        running=0
        for folder; do
            kill -CONT "$(<"$folder/pid")" 2>/dev/null || continue
            sleep 0.2
            kill -STOP "$(<"$folder/pid")" 2>/dev/null && running=1
        done
    done
}

# slowdown NAME COMMAND...: a machine's speed drifts by several percent from one run to the next. So
# three copies take short turns, and meet the same drift: one under gptl run, and two bare. The
# figures are the CPU times of all their threads, from start to exit. The second bare copy shows how
# small a difference this resolves.
slowdown() {
    for _ in $(seq "${BENCH_SLOWDOWN_RUNS:-3}"); do
        rm -rf watched bare control
        mkdir watched bare control
        cpu_seconds watched "$programs/../gptl" run -q "${@:2}" >watched/seconds &
        cpu_seconds bare "${@:2}" >bare/seconds &
        cpu_seconds control "${@:2}" >control/seconds &
        take_turns watched bare control
        wait
        cat {watched,bare,control}/seconds | xargs
    done | LC_ALL=C awk -v name="$1" '
        { watched += $1 + $2; bare += $3 + $4; control += $5 + $6 }
        END { print name "_per_mille", 1000 * watched, (bare + control) / 2, "less", 500 * (bare + control)
              print name "_noise_per_mille", 1000 * (bare > control ? bare - control : control - bare), bare }'
}

group_lammps() {
    command -v lmp >/dev/null || return 0
    printf '%s\n' 'units lj' 'lattice fcc 0.8442' 'region box block 0 20 0 20 0 20' 'create_box 1 box' \
        'create_atoms 1 box' 'mass 1 1' 'velocity all create 1.44 87287' 'pair_style lj/cut 2.5' 'pair_coeff 1 1 1 1' \
        'neigh_modify every 20 delay 0 check no' 'fix 1 all nve' 'run 1000' >melt.in
    slowdown lammps lmp -in melt.in
}

# BENCH_CLOVERLEAF names a build of CloverLeaf. A larger mesh varies by some percent with the pages
# that a process happens to get.
group_cloverleaf() {
    [[ -x ${BENCH_CLOVERLEAF:-} ]] || return 0
    printf '%s\n' '*clover' 'state 1 density=0.2 energy=1.0' \
        'state 2 density=1.0 energy=2.5 geometry=rectangle xmin=0.0 xmax=5.0 ymin=0.0 ymax=2.0' \
        x_cells=240 y_cells=240 xmin=0.0 ymin=0.0 xmax=10.0 ymax=10.0 initial_timestep=0.04 timestep_rise=1.5 \
        max_timestep=0.04 end_time=1000 end_step=3000 '*endclover' >clover.in
    slowdown cloverleaf "$BENCH_CLOVERLEAF"
}
