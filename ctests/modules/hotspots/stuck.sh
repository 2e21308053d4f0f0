#!/usr/bin/env bash
# The real stack, and the samples, of a program that marks nothing and crashes, hangs or is killed.
# shellcheck source=ctests/modules/hotspots/harness.sh
. "${srcdir:?}/ctests/modules/hotspots/harness.sh"
build subject.c subject

# shows TEXT: gptl top has the text, once the sampler has looked.
shows() {
    "$gptl" top live 2>&1 | sed 's/ (subject.c:[0-9]*)//g' | grep -qF "$1"
}

# was_at TEXT [RUN]: the lines are left out of the stack.
was_at() {
    exits 0 report "${2:-.}"
    sed 's/ (subject.c:[0-9]*)//g' out >without_lines
    contains without_lines "$1"
}

exits 139 run ./subject ends fault
was_at 'at main > ends > end_badly > fault.'
contains out "fault ($(line_of subject.c 'the line that crashes'))"
contains out '(whole program)'
read_spots .
takes '^main;ends;end_badly;fault;heavy ' 100 400

rm timing.*
exits 139 run ./subject ends thread
was_at 'the thread that ended the run was at fault_in_thread > fault.'

start "$gptl" run --live=live ./subject ends spin
await shows 'at main > ends > end_badly > spin_for_ever'
kill -TERM "$job"
dies_of TERM
was_at 'at main > ends > end_badly > spin_for_ever'

# A stack from an earlier region is not shown as the place where the thread is now.
shows_no_old_stack() {
    shows 'in the kernel' && ! shows heavy
}
start "$gptl" run --live=live ./subject ends kernel
await shows_no_old_stack
kill -TERM "$job"
dies_of TERM

[[ $(uname -m) == x86_64 ]] || exit 0
start "$gptl" run --live=live ./subject ends wait
await shows 'at main > ends > end_badly > with_array > wait_for_ever > '
kill -KILL "$job"
dies_of KILL
was_at 'with_array > wait_for_ever > ' live
contains out "wait_for_ever ($(line_of subject.c 'The line that waits'))"
read_spots live
takes ';with_array;heavy ' 40 250

# A script that only waits for its program leaves nothing of its own.
start "$gptl" run bash -c './subject nap; ./subject plain; touch ready; sleep 60 & wait'
kill -TERM -- "-$job"
dies_of TERM
files_are 'timing.*' 0
