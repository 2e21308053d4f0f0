#!/usr/bin/env bash
# The view `sites` on stored profiles: whole, old, damaged, and with hostile names.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
stored=$here/samples/version1-sites.json

exits 0 report --view sites -f csv "$stored"
contains out '"MPI_Init_thru_Finalize","MPI_Allreduce","energy","/home/user/model/layered.c:28",6,0.017471739,0.017296461,432,432,"global_sum",'
exits 0 report --view sites "$stored"
has_row 'ms 88.4% 8.65 ms 6 72 B MPI_Allreduce energy layered.c:28 global_sum'

exits 0 report --view sites "$sample"
contains out 'This profile has no call sites'

# changed FILTER: applies it to the first site.
changed() {
    jq ".paths[1].sites[0] |= ($1)" "$stored" >changed.json
}

changed '.callers[0].function = "a,\"b\"\u001b[2J"'
exits 0 report --view sites changed.json
contains out 'a,"b"\x1b[2J'
changed '.calls = -1'
refuses '"calls"' report changed.json
changed '.callers = [{}]'
refuses '"function" is missing' report changed.json
changed 7
refuses 'a site should be an object' report changed.json
jq '.paths[1].sites = [range(10000) | {}]' "$stored" >changed.json
refuses 'too many "sites"' report changed.json
