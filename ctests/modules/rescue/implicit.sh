#!/usr/bin/env bash
# Runs that gptl run or the function hooks began are rescued unasked.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_shared_libraries
compile "$CC" "$here/subject.c" subject -O0 -fno-sanitize=null
compile "$CC" "$here/subject.c" hooked -O0 -g -finstrument-functions

GPTL_EVENTS=thread_cpu_time exits 139 run -o crashed ./subject second_run
read_run crashed
json_is run.json '[.regions[] | select(.name == "first_run").total_s]' '[3]'
json_is run.json '.regions[] | select(.name == "worker").metrics | keys' '["thread_cpu_time"]'
open_regions_are '["main","inner","worker"]'
exits 139 run --no-signals -o bare ./subject crash
files_are 'bare/*' 0

# An interpreter installs its own handlers only where it finds none. (Some MPIs bring handlers.)
exits 0 run -q --no-mpi grep SigCgt /proc/self/status
# The C library handles signal 33 in any process that has threads, so only the first 32 are compared.
[[ $(tail -c 9 out) == $(grep SigCgt /proc/self/status | tail -c 9) ]] || fail "a program that measures nothing has handlers"

./hooked overflow 2>messages &
job=$!
dies_of SEGV
contains messages 'is in: hooked+0x'
read_run .
! has_libdw || contains out ' in main() > main > inner > overflow'

# Reports that are written unasked stay where the run began.
mkdir moved
(cd moved && "$gptl" run -q ../subject moves >/dev/null) &
job=$!
await test -e moved/elsewhere/ready
touch moved/elsewhere/go
ends_with 0
files_are moved/timing.json 1
