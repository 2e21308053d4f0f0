#!/usr/bin/env bash
# What the command makes of stored health: its views, its refusals, and what changed between runs.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
stored=$here/samples/version1-health.json

exits 0 report -f json "$stored"
[[ $(jq -c .health out) == "$(jq -c .health "$stored")" ]] || fail "the health has changed: $(<out)"
exits 0 report --view ranks -f csv "$stored"
contains out 'rank,host,wall_s,cpu_s,runqueue_s,mpi_s,wait_s,threads,cpus,peak_rss_bytes,read_bytes,written_bytes,'
contains out $'\n1,"vm",0.848849816,0.005089830,0.113349518,0.000349968,,4,2,16314368,161,0,0.801562145,2,'
exits 0 report --view health -f csv "$stored"
[[ $(cut -d, -f1,2 out | xargs) == 'first_step,last_step 1,1 2,2 3,3 4,4' ]] || fail "$(<out)"
exits 0 report --view ranks "$stored"
contains out 'on files'
exits 0 report --view ranks "$sample"
contains out 'This profile lists no ranks.'
exits 0 report --view health "$sample"
contains out 'no health by step'

# spoilt FILTER MESSAGE
spoilt() {
    jq ".health |= ($1)" "$stored" >spoilt.json
    refuses "$2" report spoilt.json
}
spoilt '.ranks |= reverse' 'in ascending order'
spoilt '.ranks = []' 'should list some'
spoilt '.ranks = [range(2000) | {rank: .}]' 'at most'
spoilt '.ranks[0].cpu_s = -1' '"cpu_s" should be a number from 0 up'
spoilt '.steps.count = 9' 'should have 9 "bins"'
spoilt '.steps.bins[0] = [1]' 'an array of 10 numbers'

# run NAME RANKS WORK WAITING FILES STARVED: every rank spends these seconds, but only rank 0 has files.
run() {
    # shellcheck disable=SC2016 # The variables are jq's.
    jq --argjson n "$2" --argjson work "$3" --argjson wait "$4" --argjson io "$5" --argjson starved "$6" '
        ($work + $wait + $io + $starved) as $wall
        | [range($n) | (if . == 0 then $io else 0 end) as $own | ($wait + $io - $own) as $mpi
           | {rank: ., wall_s: $wall, cpu_s: ($wall - $starved - $own), runqueue_s: $starved, starved_s: $starved,
              io_s: $own, mpi_s: $mpi, wait_s: $mpi}] as $ranks
        | .health = {ranks: $ranks, sums: ([$ranks[] | to_entries[]] | group_by(.key)
            | map({(.[0].key): (map(.value) | add)}) | add | .ranks = $n)}
        | .run.ranks = $n | del(.steps) | .paths = [.paths[0]] | .regions = [.regions[0]]
        | (.paths[0], .regions[0]) |= (del(.steps, .rank_bins) | .slowest.s = $wall | .busiest.s = $wall)' \
        "$stored" >"$1"
}
run base 2 10 0 0 0
run work 2 12 0 0 0
run waiting 2 10 3 0 0
run files 2 10 0 4 0
run host 2 10 0 0 5
run both 2 12 0 4 0
changed() {
    exits 0 diff "$1" "$2"
    contains out "What changed: $3."
}
changed base work 'work (+2.00 s)'
changed base waiting 'waiting for other ranks (+3.00 s)'
changed files base 'I/O (-4.00 s)'
changed base host 'the host, by withholding cores or memory (+5.00 s)'
changed base both 'I/O (+4.00 s), then work (+2.00 s)'
exits 0 diff base base
lacks out 'What changed'
exits 0 diff "$sample" base
lacks out 'What changed'

run larger 4 5 0 4 0
exits 0 scale base larger
contains out 'What changed, against ideal scaling: I/O (+4.00 s).'
exits 0 history --keep-order base base base base host host host host
contains out 'What changed: the host, by withholding cores or memory (+5.00 s).'
