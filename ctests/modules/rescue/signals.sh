#!/usr/bin/env bash
# A process that a signal ends leaves its profile, and otherwise behaves as it would have.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
compile "$CC" "$here/subject.c" subject -O0 -fno-sanitize=null

start ./subject dispositions
touch go
ends_with 0
contains said default
export GPTL_SIGNALS=1

# was_rescued SIGNAL
was_rescued() {
    contains messages "rank 0 got SIG$1"
    contains messages 'thread 0 is in: main > inner'
    contains messages 'thread 1 is in: worker'
    read_run .
    contains out "cut short by SIG$1 on rank 0"
    contains out ' in main > inner'
    open_regions_are '["main","inner","worker"]'
    json_is run.json '[.run.ranks_cut_short, .facts[0].key, (.regions[] | select(.name == "done").total_s)]' '[1,"scene",2]'
}

for signal in TERM INT XCPU BUS FPE ILL; do
    start env --default-signal ./subject wait # A shell in the background ignores SIGINT.
    kill -$signal "$job"
    dies_of $signal
    was_rescued $signal
done

for case in crash:SEGV abort:ABRT overflow:SEGV worker_overflow:SEGV; do
    rm -f timing.* ready
    ./subject "${case%:*}" 2>messages &
    job=$!
    dies_of "${case#*:}"
    was_rescued "${case#*:}"
done

for case in handler_raises:143 handler_exits:9 late_handler_restored:143; do
    start ./subject "${case%:*}"
    kill -TERM "$job"
    ends_with "${case#*:}"
    was_rescued TERM
done

# An older run's remains give way to a later one's report, and the other way round.
sleep 0.02
touch go
./subject wait >said
read_run .
lacks out 'cut short'
rm go
./subject abort 2>messages || true
was_rescued ABRT

was_undisturbed() {
    touch go
    ends_with 0
    contains said "signalled $1"
    files_are 'timing.*.raw' 0
    read_run .
    lacks out 'cut short'
}

for scene in handler_returns handler_jumps late_handler_chains; do
    start ./subject $scene
    kill -TERM "$job"
    await grep -q 'is in: worker' messages
    was_undisturbed 1
done
start ./subject faults_on_purpose
was_undisturbed 2000
start bash -c 'trap "" TERM; exec ./subject wait'
kill -TERM "$job"
was_undisturbed 0

if ! has_sanitizer; then # Its own allocator is not safe in the child of a threaded process.
    start ./subject forks
    files_are 'timing.*' 0
    was_undisturbed 0
fi

# The folder is the one in which the run began, and is made if it is missing.
for folder in '' made/here; do
    rm -rf elsewhere go
    GPTL_OUTPUT_DIR=$folder ./subject moves 2>messages &
    job=$!
    await test -e elsewhere/ready
    kill -TERM "$job"
    dies_of TERM
    files_are "${folder:-.}/timing.*.raw" 1
done

GPTL_OUTPUT_DIR=subject/folder start ./subject wait
kill -TERM "$job"
dies_of TERM
contains messages 'the folder cannot be made'
contains messages 'is in: main > inner'
start bash -c 'ulimit -f 8; exec ./subject wait'
kill -TERM "$job"
dies_of TERM
contains messages 'there is no room for it'
files_are '.timing.*' 0
