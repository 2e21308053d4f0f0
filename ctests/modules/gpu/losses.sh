#!/usr/bin/env bash
# Whatever takes records away is counted or named, and never reads as a GPU without work.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
use_scenarios

STAND_IN_VERSION=27 play with_all_buffers_out
[[ $(<out) == 511 ]] || fail "a CUPTI that can be refused got $(<out) more buffers"
kernels_are timing.json '[8,0]'
# An older one gets them all. Its records are off from the next launch until the buffers are back.
STAND_IN_VERSION=26 play with_all_buffers_out
[[ $(<out) == 600 ]] || fail "a CUPTI that cannot be refused got $(<out) more buffers"
contains messages 'records were off while CUPTI held all the buffers'
kernels_are timing.json '[3,5]'

GPTL_GPU_FLUSH=3600 play with_many_threads
kernels_are timing.json '[1,0]'

play with_fatal_error
contains messages 'CUPTI stopped during the run (no memory)'
kernels_are timing.json '[0,3]'

play with_second_client
contains early.txt 'WARNING: 5 GPU launch(es) have no record'
lacks early.txt synchronise
contains messages 'Another client of CUPTI, such as torch.profiler, may have taken them'

play with_cupti_shut_down
json_is early.json .remarks '[]'
json_is timing.json '[.remarks[].text | contains("torch.profiler, has shut it down")]' '[true]'

play during_exit
contains messages 'launched during exit'
kernels_are timing.json '[3,2]'
