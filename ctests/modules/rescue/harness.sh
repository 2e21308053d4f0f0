# shellcheck shell=bash
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
here=$source/ctests/modules/rescue
ulimit -c 0
set -m # Or jobs in the background would ignore SIGINT.
trap 'kill -KILL $(jobs -p) 2>/dev/null || true; rm -rf "$scratch"' EXIT

# await COMMAND...
await() {
    local deadline=$((SECONDS + 90))
    while ((SECONDS < deadline)); do
        if "$@"; then return; fi
        sleep 0.01
    done
    fail "this never held: $*"
}

# start COMMAND...: sets `job`, once that is ready.
start() {
    rm -rf timing.* ready go live
    "$@" >said 2>messages &
    job=$!
    await test -e ready
}

# ends_with STATUS
ends_with() {
    local status=0
    wait "$job" 2>/dev/null || status=$?
    ((status == $1)) || fail "the status is $status, not $1: $(<messages)"
}

# dies_of SIGNAL
dies_of() {
    ends_with $((128 + $(kill -l "$1")))
}

# read_run FOLDER: leaves the report in `out`, and the profile in `run.json`.
read_run() {
    exits 0 report -f json "$1" -o run.json
    exits 0 report run.json
}

# open_regions_are JSON
open_regions_are() {
    json_is run.json '[.paths[] | select(.open).name]' "$1"
}

# files_are GLOB COUNT
files_are() {
    local count
    count=$(compgen -G "$1" | wc -l) || true
    ((count == $2)) || fail "$count files match $1, not $2: $(ls -R)"
}

# link_statically ARGUMENT...: fails where this build or this system cannot.
link_statically() {
    local archive=$build/.libs/libgptl.a
    if [[ ! -e $archive ]]; then
        archive=$scratch/libgptl.a
        find "$build/src" -path '*/.libs/*' \( -name 'libgptl_la-*.o' -o -name 'libprofile_la-*.o' \) -exec ar crs "$archive" {} +
    fi
    ! has_wrappers_in_libgptl && $CC -static "$@" "$archive" -pthread -ldl 2>link_messages
}
