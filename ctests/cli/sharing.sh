# shellcheck shell=bash
# For the tests of runs that share a folder.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_shared_libraries

# shows FOLDER RANKS MISSING REGION...: the regions are those that the program timed.
shows() {
    exits 0 report -f json "$1"
    json_is out '[.run.ranks, .run.missing_ranks, (.regions[] | select(.kind == null) | .name)] | map(tostring) | join(" ")' "\"${*:2}\""
}

# holds FOLDER FILE...: and no other, hidden or not. Numbers in the names of processes read N.
holds() {
    local got
    got=$(find "$1" -mindepth 1 -printf '%f\n' | sed -E 's/pid-[0-9]+/pid-N/' | LC_ALL=C sort | xargs)
    [[ $got == "${*:2}" ]] || fail "$1 holds $got, not ${*:2}"
}

await_file() {
    for _ in {1..2000}; do
        [[ -z $(compgen -G "$1") ]] || return 0
        sleep 0.05
    done
    fail "$1 has not appeared"
}
