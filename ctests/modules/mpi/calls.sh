#!/usr/bin/env bash
# Every wrapped call is counted once, with the bytes of its rule, on each rank.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/modules/mpi/calls_program MPI
need_command jq

for program in calls_program large_calls_program; do
    rm -f timing.*
    GPTL_MPI_MERGE=0 on_ranks 3 "$build/ctests/modules/mpi/$program"
    for rank in 0 1 2; do
        jq -r '.regions[] | "\(.name) \(.calls) \(.bytes_sent) \(.bytes_received)"' \
            "timing.00000$rank.json" | sort >counted
        sort "expected.$rank" | diff - counted || fail "$program, rank $rank: < expected, > counted"
        cut -d ' ' -f 1 counted >>called
    done
done
[[ ! -e timing.summary && ! -e timing.json ]] || fail "a merge that was turned off"

# These need a second job, and have no rule.
printf 'MPI_Comm_%s\n' accept connect join spawn spawn_multiple >>called
# shellcheck disable=SC2086 # Several flags.
$CC -E -include "$build/config.h" -I"$source/src" -DSTINT_WRAPPERS $MPI_CPPFLAGS "$build/c_wrappers.c" |
    sed -n 's/.*mpi_function function = {"\(.*\)".*/\1/p' | sort -u >wrapped
(($(wc -l <wrapped) > 150)) || fail "the list of wrappers is too short"
[[ -z $(sort -u called | comm -13 - wrapped) ]] || fail "never called: $(sort -u called | comm -13 - wrapped)"
