#!/usr/bin/env bash
# Programs that share a folder, and how the folder is read. Launchers are stood in for by their variables.
# shellcheck source=ctests/cli/sharing.sh
. "${srcdir:?}/ctests/cli/sharing.sh"
compile "$CC" "$here/member.c" member

# A rerun replaces a run that has ended.
exits 0 run -q -o again ./member time:first
exits 0 run -q -o again ./member time:second
holds again timing.json
shows again 1 0 second
[[ ! -s err ]] || fail "there is one run, and yet: $(<err)"

# One that began earlier keeps what was written meanwhile, whether it marks regions or not.
"$gptl" run -q -o both ./member time:long touch:began await:go &
await_file began
exits 0 run -q -o both ./member time:short
touch go && wait $!
holds both timing.json timing.pid-N.json
shows both 1 0 long
contains err 'both@2 is timing.json'
shows both@2 1 0 short
refuses 'holds only 2 run(s)' report both@3
rm began go
"$gptl" run -q -o unmarked bash -c ': >began; until [[ -e go ]]; do :; done' &
await_file began
exits 0 run -q -o unmarked true
touch go && wait $!
holds unmarked timing.json timing.pid-N.json

# Dates on disk make no difference, and nor does the layout of the JSON.
touch -d 2001-01-01 both/timing.pid-*
jq -S '.paths[0].padding = "x" * 5000' both/timing.pid-* >sorted
shows both 1 0 long
mv sorted both/timing.pid-*
shows both 1 0 long

# A later run leaves the snapshots and reports of a running one alone.
rm began go
GPTL_OUTPUT_DIR=busy GPTL_SNAPSHOT_SIGNAL=USR1 ./member time:running text raise:"$(kill -l USR1)" await:go &
await_file busy/timing.snapshot.000000.json
GPTL_OUTPUT_DIR=busy GPTL_SNAPSHOT_SIGNAL=USR1 ./member time:later text raise:"$(kill -l USR1)" 2>err
contains err 'another run is using timing.000000'
touch go && wait $!
holds busy timing.000000 timing.pid-N.000000 timing.pid-N.snapshot.000000.json timing.snapshot.000000.json
shows busy 1 0 later
shows busy@2 1 0 running

# A script's programs that end at one moment lose nothing. Those in turn may each call GPTLpr.
rm go
# shellcheck disable=SC2016 # For the inner shell.
exits 0 run -q -o crowd bash -c 'for n in {1..8}; do ./member time:m$n touch:ready$n await:go & done
    until [[ $(echo ready?) == *1*2*3*4*5*6*7*8 ]]; do :; done; : >go; wait'
[[ $(jq -r '.regions[].name' crowd/* | sort | xargs) == "$(echo m{1..8})" ]] || fail "$(ls -A crowd)"
exits 0 run -q -o turns bash -c './member time:one text; ./member time:two text; true'
holds turns timing.000000 timing.json timing.pid-N.json
contains turns/timing.000000 ' two '
shows turns 1 0 two

# A script does not hide its program, even if that was killed.
exits 0 run -q -o killed bash -c './member time:victim raise:15; true'
shows killed 1 0 victim

# The claim of a run that died while writing holds nobody off. That of a running one does.
ln -s "$(jq -r .stamp again/timing.json)" again/.timing.json.claim
exits 0 run -q -o again ./member time:third
holds again timing.json
rm began go 2>/dev/null || true
GPTL_OUTPUT_DIR=holder ./member time:holder text touch:began await:go &
await_file began
ln -s "$(grep '^Stint run' holder/timing.000000)" again/.timing.json.claim
exits 0 run -q -o again ./member time:fourth
touch go && wait $!
holds again .timing.json.claim timing.json timing.pid-N.json

# as_ranks JOB SIZE 'RANK...' ARGUMENT...: gptl run, on one rank after another.
as_ranks() {
    for rank in $3; do
        FLUX_JOB_ID=$1 FLUX_JOB_SIZE=$2 FLUX_TASK_RANK=$rank "$gptl" run -q "${@:4}" 2>err || true
    done
}

# Jobs are not mixed, whatever their sizes, and ranks that left nothing are missing.
exits 0 run -q -o jobs ./member time:serial
as_ranks a 4 '0 1 2 3' -o jobs ./member time:four
shows jobs 4 0 four
as_ranks b 2 '0 1' -o jobs ./member time:two
shows jobs 2 0 two
refuses 'are of different runs' report jobs/timing.00000?.json
as_ranks c 4 '0 1' -o jobs ./member time:half
shows jobs 2 2 half
json_is out '[.remarks[].text]' '["these are missing, having left nothing here: ranks 2-3"]'
shows jobs/timing.000001.json 1 0 half
as_ranks c 4 3 -o jobs ./member time:half raise:15
shows jobs 3 1 half

# Parts that each lack ranks are whole together.
mv out most.json
as_ranks c 4 2 -o last ./member time:half
exits 0 report -f json -o rest.json last
json_is rest.json .run.missing_ranks 3
exits 0 report -f json most.json rest.json
json_is out '[.run.ranks, .run.missing_ranks, (.remarks[].text | select(test("missing")))]' '[4,0]'

# Each rank runs two programs, and one rank is through both before the other begins.
as_ranks d 2 '0 1' -o scripts bash -c './member time:one; ./member time:two; true'
shows scripts 2 0 two
shows scripts@2 2 0 one

# old FILE RANK DATE COMMAND: a profile of one rank, without a stamp.
old() {
    mkdir -p "$(dirname "$1")"
    jq --argjson rank "$2" --arg date "2026-01-01T$3Z" --arg name "$4" \
        'del(.stamp) | .run += {lowest_rank: $rank, date: $date, command: $name} | (.regions[], .paths[]).name = $name' \
        again/timing.json >"$1"
}

old old/timing.json 0 10:00:00 own
old old/timing.mpi.json 0 10:00:00 own
jq '(.regions[], .paths[]).name = "whole"' old/timing.mpi.json >whole && mv whole old/timing.mpi.json
old old/timing.pid-7.json 0 10:00:05 child
shows old 1 0 whole
old old/timing.000002.json 2 11:00:00 wide
old old/timing.000000.json 0 11:00:09 narrow
old old/timing.000001.json 1 11:00:10 narrow
shows old 2 0 narrow
old_report old/timing.000005 'ancient 1 1.0'
exits 0 run -q -o old ./member time:new
shows old 1 0 new
contains err 'old/timing.000005 is left out'

# Bash has a getenv of its own, and must read the settings all the same.
mkdir clean
(cd clean && "$gptl" run -q -o ../shell -e thread_cpu_time --rank-files all bash -c 'true; true')
holds clean
holds shell timing.000000 timing.json
json_is shell/timing.json '.regions[0].metrics | keys' '["thread_cpu_time"]'

# The command replaces a file whole or not at all, and keeps its mode and the links to it.
mkdir pages
echo precious >pages/page.html
chmod 640 pages/page.html
(ulimit -f 4 && refuses 'cannot write pages/page.html: File too large' report -f html -o pages/page.html both@1)
holds pages page.html
contains pages/page.html precious
ln -s page.html pages/link
exits 0 report -f html -o pages/link both@1
contains pages/page.html '</html>'
[[ -L pages/link && $(stat -c %a pages/page.html) == 640 ]] || fail "$(ls -l pages)"
refuses 'cannot write /dev/full' report -o /dev/full both@1
