#!/usr/bin/env bash
# Unloading the library, and 100,000 short-lived threads.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_shared_libraries
$CC "$here/host.c" -o host -pthread -ldl
export GPTL_SIGNALS=1

GPTL_LIVE=live ./host unloads "$build/.libs/libgptl.so" 2>messages &
job=$!
dies_of TERM
read_run .
json_is run.json '[.regions[] | .name, .calls]' '["task",1]'

need_no_sanitizer "it keeps a record of every thread"
once_is_enough "the 100,000 threads"
growth=$(./host threads "$build/.libs/libgptl.so")
((growth < 512)) || fail "99,000 more threads took $growth KiB more"
json_is timing.json '[.run.threads, .regions[0].calls]' '[2,100000]'
