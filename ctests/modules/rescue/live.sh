#!/usr/bin/env bash
# Live files, gptl top, and snapshots.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
compile "$CC" "$here/subject.c" subject -O0
export GPTL_LIVE=live

start ./subject wait
[[ $(stat -c %a live/*.live) == 600 ]] || fail "others may read the file"
(($(stat -c '%b * %B >= %s' live/*.live))) || fail "the file's space is not reserved"
exits 0 top live
grep -qE '^  rank 0, thread 0 for .*: main > inner$' out || fail "top shows $(<out)"
has_row 'done 2.00 s'
read_run live
contains out 'the run is still going on'
kill -STOP "$job"
exits 0 top
kill -KILL "$job"
await test ! -e "/proc/$job" # Until then, `wait` may still give the status of the stop.
dies_of KILL
refuses 'no process there is running' top live
read_run live
contains out 'SIGKILL'
open_regions_are '["main","inner","worker"]'

# Damage is named, and costs only what it hit.
cp live/*.live whole
head -c 100 whole >stub
refuses 'ends within its header' report stub
head -c 300000 whole >half
exits 0 report half
contains out 'cut off'
printf '\0' | dd of=whole bs=1 seek=72 conv=notrunc status=none
refuses 'another release' report whole

for scene in wait forks main_thread_exits; do
    start ./subject $scene
    read_run live
    json_is run.json '[.regions[] | select(.name == "child")]' '[]'
    touch go
    ends_with 0
    files_are 'live/*' 0
done
refuses 'no process has its files there' top live

# With no room at first, or later, or no descriptor, the program and its own report are unharmed.
for case in 8:grows 1500:grows unlimited:closes_files; do
    start bash -c "ulimit -S -f ${case%:*}; exec ./subject ${case#*:}"
    await grep -q 'GPTL_LIVE' messages
    [[ $case == 8:* ]] || { read_run live && contains out 'are left out'; }
    prlimit --pid "$job" --fsize=unlimited
    touch go
    ends_with 0
    json_is timing.json '.paths | length' 20004
done
[[ ! -s own ]] || fail "the library wrote to the program's file"
GPTL_LIVE=subject/folder ./subject wait >said 2>messages
contains messages 'GPTL_LIVE="subject/folder" is ignored'

unset GPTL_LIVE
for setting in SIGNAL=USR1 INTERVAL=0.05; do
    start env GPTL_SNAPSHOT_$setting ./subject wait
    [[ $setting != SIGNAL=* ]] || kill -USR1 "$job"
    await grep -qs worker timing.snapshot.000000.json
    read_run .
    contains out 'a snapshot of a run that had not ended'
    open_regions_are '["main","inner","worker"]'
    touch go
    ends_with 0
    json_is timing.json '[.paths[] | select(.open)]' '[]'
done

# A running process's live file is fresher than any of its snapshots.
start env "GPTL_LIVE=$PWD" GPTL_SNAPSHOT_INTERVAL=0.05 ./subject wait
await grep -qs worker timing.snapshot.000000.json
read_run .
lacks out 'a snapshot of a run'
open_regions_are '["main","inner","worker"]'
touch go
ends_with 0
