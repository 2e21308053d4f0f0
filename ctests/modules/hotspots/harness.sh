# shellcheck shell=bash
# The programs take given CPU times, so the shares hold on a busy machine too.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
here=$source/ctests/modules/hotspots
need_shared_libraries
has_libdw || skip "this build has no libdw"
need_no_sanitizer "its functions and threads would be in the samples"
[[ $(uname -m) == x86_64 || $(uname -m) == aarch64 ]] || skip "samples have no callers on this processor"

# build SOURCE OUTPUT [FLAG...]
build() {
    $CC -w -O1 -g -I"$source/include" "$here/$1" -o "$2" "${@:3}" -pthread -ldl
}

# read_spots RUN: leaves the view in `spots`, and the sampled stacks in `stacks`.
read_spots() {
    exits 0 report --view hotspots -f csv -o spots "$1"
    exits 0 report --view hotspots -f folded -o stacks "$1"
}

# sample ARGUMENT...: runs gptl run, and keeps what the program printed in `said`.
sample() {
    rm -f timing.*
    "${launch[@]}" "$gptl" run --hotspots=499 "$@" >said 2>messages || fail "gptl run $* failed: $(<messages)"
    read_spots .
}
launch=()

# takes PATTERN LEAST MOST: the stacks that match have so many milliseconds together.
takes() {
    local ms
    ms=$(grep -E -- "$1" stacks | awk '{ sum += $NF } END { printf "%d", sum / 1e6 }') || true
    ((ms >= $2 && ms <= $3)) || fail "$1 has $ms ms, not $2 to $3:"$'\n'"$(<stacks)"
}

# line_of FILE TEXT
line_of() {
    echo "$1:$(grep -n "$2" "$here/$1" | cut -d: -f1)"
}
