#!/usr/bin/env bash
# gptl run under MPI, and merging files of single ranks.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_program ctests/modules/mpi/calls_program MPI
need_shared_libraries
MPICC=${MPICC:-$CC}

$MPICC "$source/ctests/modules/mpi/plain_program.c" -o plain
on_ranks 4 "$gptl" run -o unmodified ./plain a b >out 2>err
contains out '4 ranks, 2 arguments'
json_is unmodified/timing.json '.regions[] | select(.name == "MPI_Allreduce") | [.calls, .ranks]' '[4,4]'
[[ $(grep -c 'MPI takes' err) == 1 ]] || fail "not one summary: $(<err)"
[[ $(echo unmodified/*) == 'unmodified/timing.json unmodified/timing.summary' ]] || fail "$(ls unmodified)"

on_ranks 2 "$gptl" run -o script --rank-files 1 bash -c './plain; true' >out 2>err
json_is script/timing.json '[.run.ranks, .regions[1].name]' '[2,"MPI_Allreduce"]'
[[ -e script/timing.000001 && ! -e script/timing.000000 ]] || fail "$(ls script)"

need_plain_libgptl
compile "$MPICC" "$here/ranks.c" ranks
on_ranks 4 "$gptl" run -o without --no-mpi ./ranks 2>err
exits 0 report -f json without
json_is out '[.run.ranks, .regions[].name] | sort' '[4,"halo","output","physics"]'

on_ranks 4 ./ranks store
exits 0 report -f json timing.{3,0,2,1}.json
# A tick's length may be fitted anew between two snapshots, which moves times by parts in a million.
exact='[.run, .facts, (.regions, .paths | map(if .name == "halo" then {name, calls, ranks, first_seen} else . end))]'
close='walk(if type == "number" then . * 1000 | round else . end) | del(.. | .rank_sum_ns?, .rank_squares?)'
diff <(jq "$exact | $close" out) <(jq "$exact | $close" timing.json) || fail "the merge differs from the run's"
json_is out '.regions[] | select(.name == "physics") | [.ranks, .slowest.rank, (.rank_bins | add)]' '[4,2,4]'
mv out merged
exits 0 report -f json timing.{0,1,2,3}.json
cmp out merged || fail "the order of the files matters"
refuses 'both hold rank 1' report timing.1.json timing.1.json

# The library's own text reports are old reports too.
for files in 'timing.00000?' timing.summary; do
    # shellcheck disable=SC2086 # A glob.
    exits 0 report -f json $files
    json_is out '.regions[] | select(.name == "physics") | [.calls, .mean_s, .slowest.s, .slowest.rank]' '[4,4,9,2]'
done
