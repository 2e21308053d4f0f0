# shellcheck shell=bash
# The zoo: hosts run under every pair of features, linkings and endings. Each run must print and end as
# the bare one does, and leave a whole profile. STINT_ZOO_SEED gives other combinations.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_yajl
need_command jq
need_shared_libraries
need_plain_libgptl
need_no_sanitizer "the bare runs would have its handlers and threads"
has_libdw || skip "this build has no libdw"
here=$source/ctests/zoo
libs=$build/.libs
ulimit -c 0

# The test sets these, and each row the rest.
launch=() host_flags=() host_libs=()
habit='' ending='' linking='' wrappers='' hooks='' filter='' events='' steps='' trace='' live='' snapshots='' sampling=''
features='wrappers no yes
hooks no yes
filter no yes
events no yes
steps no yes
trace no yes
live no yes
snapshots no yes
sampling no yes timer'
linkings='preloaded linked'
[[ ! -e $libs/libgptl.a ]] || linkings+=' static'

# program LINKING WRAPPERS: builds it if need be, and prints its path.
program() {
    local object=host-$hooks.o path=./host-$hooks-$1-$2 flags=() stint=()
    [[ $hooks == no ]] || flags=(-finstrument-functions)
    [[ -e $object ]] || $CC -c -O1 -g -I"$source/include" "${flags[@]}" "${host_flags[@]}" "$here/host.c" -o "$object"
    case $1-$2 in
    linked-no) stint=("-Wl,--no-as-needed" "${link[@]}") ;;
    linked-yes) stint=("-Wl,--no-as-needed" "$preload" "${link[@]}") ;;
    static-*)
        stint=("-Wl,-u,GPTLinitialize,-u,GPTLstart" "$libs/libgptl.a")
        ((${#launch[@]} == 0)) || stint=("-Wl,-u,GPTLpr_summary_profile" "${stint[@]}")
        [[ $2 == no ]] || stint=("$build/libgptl_pmpi.a" "${stint[@]}")
        ;;
    esac
    [[ -e $path ]] || $CC "$object" -o "$path" "${stint[@]}" "${host_libs[@]}" -pthread -ldl -lm
    echo "$path"
}

# observe FILE COMMAND...: what the host printed, what it wrote, and its status.
observe() {
    local status=0
    rm -f data
    # The inner shell keeps its report of a signal to itself. Open MPI 5's launcher may print a NUL.
    ("${launch[@]}" "${@:2}" >output </dev/null || exit) 2>errors || status=$?
    { grep -ao 'host: .*' output && echo "status $status" && { [[ ! -e data ]] || cat data; }; } >"$1" ||
        fail "$row: the host printed nothing: $(<errors)"
}

run_with_stint() {
    local settings=("GPTL_OUTPUT_DIR=$PWD/out" GPTL_SIGNALS=1) command own_report=()
    [[ $filter == no ]] || settings+=(GPTL_EXCLUDE=kernel)
    [[ $events == no ]] || settings+=(GPTL_EVENTS=thread_cpu_time)
    [[ $steps == no ]] || settings+=(GPTL_STEP_REGION=step)
    [[ $trace == no ]] || settings+=(GPTL_TRACE=1)
    [[ $live == no ]] || settings+=("GPTL_LIVE=$PWD/out")
    [[ $snapshots == no ]] || settings+=(GPTL_SNAPSHOT_INTERVAL=0.01)
    settings+=("GPTL_HOTSPOTS=$([[ $sampling == no ]] && echo 0 || echo 5000)")
    [[ $sampling != timer ]] || settings+=(GPTL_HOTSPOTS_TIMER=1)
    if [[ $linking == preloaded ]]; then
        command=("$build/gptl" run "$([[ $wrappers == yes ]] && echo --mpi || echo --no-mpi)" "$(program bare no)")
    else
        command=("$(program "$linking" "$wrappers")")
        [[ $hooks == yes || ($wrappers == yes && ${#launch[@]} -gt 0) ]] || own_report=("$PWD/out/timing.json")
    fi
    rm -rf out
    mkdir out
    observe seen env "${settings[@]}" "${command[@]}" "$habit" "$ending" "${own_report[@]}"
}

# Of each rank that left a profile: the calls of each region, and whether steps and events are there.
check_profile() {
    local works=6 kernels=null reductions=null is_cut_short=false expected
    [[ $habit != @(threads|team) ]] || works=18
    [[ $hooks == no || $filter == yes ]] || kernels=$works
    [[ $wrappers == no || ${#launch[@]} == 0 ]] || reductions=6
    [[ $ending != @(term|limit|crash|abort|mpi_*) ]] || is_cut_short=true
    "$build/gptl" report -f json out >profile.json 2>complaints || fail "$row: $(<complaints) $(<errors)"
    # shellcheck disable=SC2016 # The variables are jq's.
    jq -c '.run.ranks as $ranks | [(("step", "work", "kernel", "MPI_Allreduce") as $name |
        [.regions[] | select(.name == $name) | .calls / $ranks][0]),
        .steps != null, (.metrics | length > 0), .run.ranks_cut_short > 0,
        $ranks]' profile.json >found
    expected="[6,$works,$kernels,$reductions,$(truth "$steps"),$(truth "$events"),$is_cut_short,"
    [[ $(<found) == "$expected"* ]] || fail "$row: the profile has $(<found), not $expected...]: $(ls out) $(<errors)"
    [[ $reductions == null ]] || jq -e '[.paths[] | select(.name == "MPI_Allreduce")] |
        all(.calls == ([.sites[] | select(.callers[0].source | test("host.c:")).calls] | add))' profile.json >/dev/null ||
        fail "$row: the calls of MPI_Allreduce lack their sites"
    [[ $habit != team ]] || jq -e '.openmp.widest_team == 2 and [.paths[] | select(.name == "work") | .calls] == [18]' \
        profile.json >/dev/null || fail "$row: the team's work is not in one tree: $(jq -c '[.paths[] | [.name, .parent]]' profile.json)"
    [[ $linking != preloaded && $reductions == null ]] ||
        jq -e '[.health.ranks[].wall_s] | length > 0' profile.json >/dev/null || fail "$row: the ranks lack their health"
    [[ $(jq '.sampling != null' profile.json) == $([[ $sampling == no ]] && echo false || echo true) ]] ||
        fail "$row: the sampling is $(jq -c .sampling profile.json)"
    [[ $is_cut_short == false ]] || return 0
    [[ $(<found) == *",$((${#launch[@]} ? 2 : 1))]" ]] || fail "$row: ranks are missing: $(<found)"
    [[ $reductions == null || ${#launch[@]} == 0 ]] ||
        jq -e '.total_waiting.wait_s <= ([.paths[] | select(.parent == null).mpi_s] | add) and .run.ranks_with_waiting == 2' \
            profile.json >/dev/null || fail "$row: the time in MPI is not split: $(jq -c .total_waiting profile.json)"
    [[ -z $(find out -name '*.raw' -o -name '*.live' -o -name '.*') ]] || fail "$row: scratch is left: $(ls -A out)"
    [[ $trace == no ]] || jq -se 'any(.[].traceEvents[]; .name == "work")' out/*trace*.json >/dev/null ||
        fail "$row: the trace lacks its events"
}

truth() {
    [[ $1 == yes ]] && echo true || echo false
}

# visit FACTOR...: each is a name and its values.
visit() {
    local row bare rows
    mapfile -t rows < <(printf '%s\n' "$@" "linking $linkings" "$features" |
        awk -v seed="${STINT_ZOO_SEED:-2026}" -f "$here/pairs.awk")
    for row in "${rows[@]}"; do
        eval "$row"
        # Only the wrappers see these two, and the static ones need an MPI.
        [[ $ending != mpi_* ]] || wrappers=yes
        [[ $linking == preloaded || ${#launch[@]} -gt 0 ]] || wrappers=no
        bare=bare-$habit-$ending
        [[ -e $bare ]] || observe "$bare" "$(program bare no)" "$habit" "$ending"
        run_with_stint
        diff "$bare" seen || fail "$row: < bare, > with Stint: $(<errors)"
        ! grep -a 'is ignored' errors || fail "$row: a feature was not on"
        check_profile
    done
    echo "${#rows[@]} runs, with the linkings: $linkings"
    ((${#rows[@]} >= 10)) || fail "too few runs"
}
