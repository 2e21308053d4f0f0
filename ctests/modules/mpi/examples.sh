#!/usr/bin/env bash
# The examples check their own answers; their byte counts are set against the formulas.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program examples/reduce_scatter MPI
need_command jq

# The bytes of the calls under one region.
bytes() {
    echo ".paths as \$p | [\$p[] | select(.parent and \$p[.parent].name == \"$1\")] |
        [(map(.bytes_sent) | add), (map(.bytes_received) | add)]"
}

# Rank r keeps (r + 1) * 10 doubles.
for ranks in 1 2 3 4 5 6; do
    on_ranks $ranks "$build/examples/reduce_scatter" 10 1 >output
    contains output 'the answers are right'
    whole=$((80 * ranks * (ranks + 1) / 2))
    # In a ring, each rank sends every block but its own.
    ring=$(((ranks - 1) * whole))
    # In halving, each of the largest power of two of ranks sends all but what it keeps. Each of the
    # others first sends everything to a partner, and at the end gets its own block back.
    power=$((ranks < 2 ? 1 : ranks < 4 ? 2 : 4))
    extra=$((ranks - power))
    halving=$(((power - 1) * whole + extra * whole + 80 * extra * extra))
    # All are run twice, once in place.
    json_is timing.json "$(bytes ring) | map(. // 0)" "[$((2 * ring)),$((2 * ring))]"
    json_is timing.json "$(bytes halving) | map(. // 0)" "[$((2 * halving)),$((2 * halving))]"
    json_is timing.json "$(bytes library)" "[$((2 * ring)),$((ranks > 1 ? 2 * whole : 0))]"
done

on_ranks 2 "$build/examples/message_rate" -s 24 -w 70 -t 3 -i 5 -u 2 >output
contains output 'messages/s'
json_is timing.json "$(bytes measure)" "[$((2 * 3 * 5 * 70 * 24)),$((2 * 3 * 5 * 70 * 24))]"
json_is timing.json "$(bytes warm-up)" "[$((2 * 3 * 2 * 70 * 24)),$((2 * 3 * 2 * 70 * 24))]"
json_is timing.json '.regions[] | select(.name == "MPI_Irecv") | [.threads, .sizes_received]' \
    "[6,[[16,$((2 * 3 * 7 * 70))]]]"
