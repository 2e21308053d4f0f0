#!/usr/bin/env bash
# Which GPU each rank had, and what the reports make of ranks that share one.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
need_yajl
use_scenarios
gptl=$build/gptl

# report_on SETTINGS...: each argument has one rank's variables, and its DEVICE.
report_on() {
    rm -f timing.*
    for ((rank = 1; rank <= $#; rank++)); do
        # shellcheck disable=SC2086,SC2016 # There are several variables, and the inner shell's DEVICE.
        env ${!rank} PMI_RANK=$((rank - 1)) PMI_SIZE=$# sh -c 'exec ./scenarios on_device "$DEVICE"'
    done
    "$gptl" report timing.0*.json >text
    "$gptl" report --view gpus -f csv timing.0*.json | cut -d, -f1,3-8 | tr -d '"' >view
}

first=a0a0a0a0-a0a0-a0a0-a0a0-a0a0a0a0a0a0
report_on 'STAND_IN_DEVICES=4 DEVICE='{0,0,1}
contains text 'Warning: 2 ranks share the GPU of rank 0'
contains text 'while 2 of the 4 GPUs that they can see had no work'
contains view $'rank,device,model,uuid,visible,sharers,busy_s\n'"0,0,Stand-in,$first,4,2,"
contains view "2,1,Stand-in,${first//0/1},4,1,"
# There are more ranks than GPUs; fewer ranks than GPUs; and ranks that each see only their own.
report_on 'STAND_IN_DEVICES=2 DEVICE='{0,1,0}
lacks text 'ranks share'
report_on 'STAND_IN_DEVICES=4 DEVICE='{0,1}
lacks text 'ranks share'
report_on 'DEVICE=0 STAND_IN_FIRST='{0,1}
contains view "1,0,Stand-in,${first//0/1},1,1,"

play without_cuda
"$gptl" report timing.json >text
contains text 'No GPU work was recorded: CUDA was not started'

# A crashed run has what the routine flushes had taken in.
! GPTL_GPU_FLUSH=3600 "$gptl" run --gpu -o crashed ./scenarios with_crash 2>messages || fail "it did not crash"
"$gptl" report -f json crashed >crashed.json
json_is crashed.json '.gpus.devices[0] | [.records, .model]' '[1,"Stand-in"]'

# idle_is SECONDS FILTER: the finding's seconds for the stored profile, once the filter has changed it.
idle_is() {
    jq "$2" "$source/ctests/cli/samples/version1-gpus.json" >changed.json
    got=$("$gptl" report --view findings -f csv changed.json | tr -d '"' | awk -F, '$1 == "gpu_idle" { print $2, $6 + 0 }')
    [[ $got == "$1" ]] || fail "the finding is \"$got\""
}

apart='.gpus.devices |= map(.uuid = (.rank | tostring) | .busy_s = 0.1 | .idle_s = 0.3 + .rank)'
idle_is 'output 0.3' "$apart"
idle_is 'output 0.2' "$apart"' | .gpus.devices[].uuid = "same"'
idle_is '' "$apart"' | .gpus.devices[].uuid = "same" | .gpus.devices[1].busy_s = 0.3'
idle_is '' "$apart | .gpus.devices[1].idle_s = 0"
idle_is '' "$apart | .run.gpu_held_buffers = 1"
"$gptl" report --view gpu_idle -f csv changed.json >view
[[ $(sed -n 2p view) == *output* ]] || fail "$(<view)"
jq '.gpus.devices |= reverse' changed.json >reversed.json
! "$gptl" report reversed.json 2>messages || fail "devices out of order were taken"
contains messages 'should be in the order of their hosts'
jq '.gpus.devices = []' changed.json >unsettled.json
"$gptl" report unsettled.json >text
lacks text 'No GPU work'
