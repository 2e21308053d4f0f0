#!/usr/bin/env bash
# Waiting and blame on real ranks, as the command shows them. The planted delays are long beside those of
# a busy machine.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_program ctests/api/summary_program MPI
need_shared_libraries
# shellcheck disable=SC2086 # Several flags.
for program in scenes unmarked; do
    compile "$CC" "$source/ctests/modules/waiting/$program.c" $program -O1 -g $MPI_CPPFLAGS $MPI_LIBS
done
run=("$gptl" run -q)

# plays RANKS ARGUMENT...
plays() {
    rm -f timing.*
    on_ranks "$@" 2>err || fail "$(<err)"
}

most_blamed='.regions | max_by(.waiting.blame_s)'
plays 2 "${run[@]}" ./scenes serial 2 200
json_is timing.json "$most_blamed | [.name, .waiting.culprits[0].rank]" '["guilty",0]'
json_is timing.json '.regions | map(select(.kind == "mpi")) | max_by(.waiting.wait_s).name' '"MPI_Bcast"'
json_is timing.json '.paths[0].waiting.wait_s == .total_waiting.wait_s and .total_waiting.wait_s <= .paths[0].mpi_s' true

# A rank that has it off takes the split from the whole job, and holds nobody up.
plays 1 "${run[@]}" ./scenes moving 2 1 : -n 1 "${run[@]}" --no-waiting ./scenes moving 2 1
json_is timing.json '[.run.ranks, .total_waiting]' '[2,null]'

once_is_enough "the rest of this test"
plays 6 "${run[@]}" --no-hotspots ./scenes crowd 1 200
json_is timing.json '.run.ranks_with_waiting' 6

need_no_sanitizer "its checks would be the hot spots"
plays 2 "${run[@]}" --hotspots=1000 ./unmarked
json_is timing.json '.paths[0].blamed_functions[0].function' '"guilty_function"'
exits 0 report --view sites -f csv
[[ $(grep -c MPI_Barrier out) == 2 ]] || fail "$(<out)"

# Instrumented functions are rows, and take the blame themselves.
# shellcheck disable=SC2086 # Several flags.
compile "$CC" "$source/ctests/modules/waiting/unmarked.c" hooked -O1 -g -finstrument-functions $MPI_CPPFLAGS $MPI_LIBS
plays 2 "${run[@]}" ./hooked
json_is timing.json "$most_blamed.name" '"guilty_function"'
