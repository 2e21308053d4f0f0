# shellcheck shell=bash
# For the tests that run constructs.c on a real OpenMP runtime.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_yajl
need_command jq
need_shared_libraries
need_no_sanitizer "the programs are built without one"
export here=$source/ctests/modules/openmp
export OMP_CANCELLATION=true OMP_NUM_THREADS=2

# behaves COMMAND...: it prints what the file `bare` holds.
behaves() {
    rm -f timing.* own.json
    timeout 120 "$@" >seen 2>errors || fail "$* failed: $(<errors)"
    diff bare seen || fail "$* has other results"
}

# has_one_tree PROFILE [TIMES]: every call of "item" lies under its construct, on whichever thread.
has_one_tree() {
    # shellcheck disable=SC2016 # The variables are jq's.
    json_is "$1" '.paths as $all | [$all[] | select(.name == "item") |
        [(if .parent then $all[.parent].name else "top" end), .calls / '"${2:-1}"']] | sort' \
        '[["cancellation",3],["loops",800],["nesting",4],["sections",2],["task_reductions",3],["tasks",400],["worksharing",103]]'
}

# counts_teams_once PROFILE [TIMES]: of each path, the calls of its parallel regions and their team.
counts_teams_once() {
    "$build/gptl" report --view sites -f csv "$1" | tr -d '"' | awk -F, -v times="${2:-1}" '
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
        $at["call"] == "omp parallel" { calls[$at["path"]] += $at["calls"] / times; team[$at["path"]] = $at["threads"] }
        END { for (path in calls) print path, calls[path], team[path] + 0 }' | LC_ALL=C sort | xargs >teams
    [[ $(<teams) == 'cancellation 1 3 loops 8 3 nesting 3 2 sections 1 3 task_reductions 1 3 tasks 1 3 worksharing 1 3' ]] ||
        fail "$1 has the teams $(<teams)"
}

is_measured() {
    has_one_tree "$@"
    counts_teams_once "$@"
}
