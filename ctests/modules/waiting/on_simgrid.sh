# shellcheck shell=bash
# Waiting and blame on simulated ranks, through the real wrappers. modules/mpi/simulated.sh ends with
# this, since it has compiled the library.
# shellcheck disable=SC2154 # That script sets the variables.
mkdir wrappers
# SimGrid declares some other calls otherwise than the standard does.
grep -E '^(@|(Allreduce|Barrier|Bcast|Comm_free|Comm_split|Sendrecv_replace) )' "$source/src/modules/mpi/wrappers/calls.table" |
    awk -v language=c -f "$source/src/modules/mpi/wrappers/generate.awk" >wrappers/c_wrappers.c
(
    cd wrappers || exit
    { "$source/src/list-sources" wrapper && echo ctests/modules/waiting/simulated_rank.c; } | grep '\.c$' |
        sed "s|^|$source/|" | cat <(echo c_wrappers.c) - | compile_for_simgrid -O0 -I.. -DSTINT_WRAPPERS -DSTINT_LINKS_MPI
)
smpicc -I"$source/include" "$source/ctests/modules/waiting/scenes.c" src_*.o wrappers/*.o -o scenes \
    -Wl,--wrap=uname,--wrap=PMPI_Recv,--wrap=PMPI_Finalize
rounds=8

# play SCENE SECONDS: the ranks wait so long in all, which the network's own delays may change a little.
play() {
    rm -f timing.*
    GPTL_UTR=mpiwtime GPTL_RANK_FILES=none on_simulated_ranks "$ranks" ./scenes "$1" $rounds 100 >output
    jq -r --arg scene "$1" '.total_waiting | "\($scene): \(.wait_s) s of waiting and \(.blame_s) s of blame"' timing.json
    json_is timing.json "[.total_waiting | .wait_s, .blame_s | . / ($2) - 1 | fabs < 0.002]" '[true,true]'
    json_is timing.json .run.ranks_with_waiting "$ranks"
    ((1 << ($(<output) - 1) < 2 * ranks)) || fail "the root has heard from $(<output) of $ranks ranks"
}

# is_blamed REGION SHARE
is_blamed() {
    json_is timing.json "(.regions[] | select(.name == \"$1\").waiting.blame_s) / .total_waiting.blame_s - $2 | fabs < 0.001" true
}

play moving "$rounds * 0.1 * ($ranks - 1)"
is_blamed guilty 1
play steps "$rounds * 0.1 * $ranks / 2"
is_blamed guilty 1
play halves "$rounds * 0.1 * ($ranks - 2)"
is_blamed guilty 1
play slow_node "$rounds * 0.2 * ($ranks - 4)"
is_blamed large 0.6
has_yajl || exit 0
"$build/gptl" report --view findings -f csv timing.json >out
contains out '"imbalance","large",,4,"node1",'
contains out 'for ranks 4 to 7 on node1, which spend that much longer than the mean in several regions: large (60%) and small (40%).'
