# shellcheck shell=bash
# For the shell tests. Each runs in an empty folder, with $build and $source naming the two trees.
set -euo pipefail

build=$PWD
source=$(cd "${srcdir:?}" && pwd)
export build source
scratch=$(mktemp -d "$build/scratch-XXXXXX")
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset "${!GPTL_@}"

skip() {
    echo "SKIP: $1"
    exit 77
}

fail() {
    echo "FAIL at line ${BASH_LINENO[-2]}: $1"
    exit 1
}

need_command() {
    command -v "$1" >/dev/null || skip "$1 is not installed"
}

# need_program PATH WHAT-IT-NEEDS
need_program() {
    [[ -x $build/$1 ]] || skip "this build has no $2"
}

# contains FILE TEXT
contains() {
    [[ $(<"$1") == *"$2"* ]] || fail "$1 lacks \"$2\"; it holds:"$'\n'"$(head -n 60 "$1")"
}

lacks() {
    [[ $(<"$1") != *"$2"* ]] || fail "$1 has \"$2\"; it holds:"$'\n'"$(head -n 60 "$1")"
}

# json_is FILE FILTER VALUE
json_is() {
    local got
    # From 1.7 on, jq prints a number as the file has it, unless it is the result of a sum.
    got=$(jq -c "($2) | (.. | numbers) += 0" "$1")
    [[ $got == "$3" ]] || fail "$2 of $1 is $got, not $3"
}

# on_ranks COUNT PROGRAM [ARGUMENT...]: MPI does not free all that it has.
on_ranks() {
    [[ -n ${MPIEXEC:-} ]] || skip "configure found no MPI launcher"
    # shellcheck source=examples/launch.sh
    . "$source/examples/launch.sh"
    # shellcheck disable=SC2086 # The launcher may come with options.
    LSAN_OPTIONS=detect_leaks=0 timeout 120 $MPIEXEC -n "$@" </dev/null
}

# When a job dies, its launcher may drop what the ranks have printed. After these words, a rank's command
# appends to the files `rank_output` and `rank_errors` instead.
# shellcheck disable=SC2016,SC2034 # The inner shell has its own arguments, and the tests use it.
past_launcher=(sh -c 'exec "$@" >>rank_output 2>>rank_errors' -)

# on_dying_ranks COUNT PROGRAM [ARGUMENT...]: as on_ranks, but no line of a rank's is lost.
on_dying_ranks() {
    local status=0
    : >rank_output
    : >rank_errors
    on_ranks "$1" "${past_launcher[@]}" "${@:2}" || status=$?
    cat rank_output
    cat rank_errors >&2
    return $status
}

# Sets `preload` to the wrappers' library.
need_shared_libraries() {
    export preload=$build/.libs/libgptl_pmpi.so
    [[ -e $preload ]] || skip "this build has no shared libraries"
}

has_wrappers_in_libgptl() {
    grep -q "^WRAPPERS_IN_LIBGPTL_FALSE='#'" "$build/config.log"
}

need_plain_libgptl() {
    ! has_wrappers_in_libgptl || skip "the expected reports have no MPI calls, and libgptl wraps them"
}

has_yajl() {
    grep -q "^HAVE_YAJL_FALSE='#'" "$build/config.log"
}

need_yajl() {
    has_yajl || skip "this build has no YAJL, so gptl cannot read profiles"
}

has_libdw() {
    grep -q "^HAVE_LIBDW_FALSE='#'" "$build/config.log"
}

has_sanitizer() {
    [[ $CC == *-fsanitize=* ]]
}

# need_no_sanitizer WHY
need_no_sanitizer() {
    ! has_sanitizer || skip "this build has a sanitizer, and $1"
}

has_glibc() {
    [[ $(echo '#include <stdio.h>' | $CC -E -dM -) == *'define __GLIBC__ '* ]]
}

# need_glibc WHY
need_glibc() {
    has_glibc || skip "this build has another C library than glibc, and $1"
}

# once_is_enough WHAT: before a long test, or its last part, that depends little on the build.
once_is_enough() {
    [[ -z ${STINT_QUICK:-} ]] || skip "./dev ci runs $1, which takes long"
    [[ -z ${STINT_ALREADY_RUN_BY:-} ]] || skip "the $STINT_ALREADY_RUN_BY build has run $1, and once is enough"
}

need_browser() {
    once_is_enough "the part in the browser"
    need_command node
    need_command chromium
    [[ -d $source/node_modules/playwright-core ]] || skip "playwright-core is not installed (npm ci)"
}

# The flags that link the library as it lies in the build tree.
link=(-L"$build/.libs" "-Wl,-rpath,$build/.libs" -lgptl)
# shellcheck disable=SC2034 # For the tests.
[[ -e $build/.libs/libgptl.so ]] || link=("$build/.libs/libgptl.a" -lpthread -ldl)
