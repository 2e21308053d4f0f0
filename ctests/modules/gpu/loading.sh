#!/usr/bin/env bash
# CUPTI is loaded only when the program starts CUDA, and the program's own copy is preferred.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
use_scenarios

play in_child
kernels_are child.json '[3,0]'
(unset GPTL_GPU && play after_cuda)
kernels_are timing.json '[3,0]'
play without_variable
contains messages 'CUDA started without telling Stint'

rm stand_in/libcupti.so.*
mkdir own
for file in stand_in/libcupti.so.{12,13} own/libcupti.so.{12,13}; do
    compile "$file" named_cupti.c -shared -fPIC -DLABEL="\"$file\"" -Wl,-soname,"${file#*/}" -Wl,--no-as-needed "$stand_in"
done

# loads FILE SCENARIO...
loads() {
    play "${@:2}"
    [[ $(<out) == "$1" && ! -s messages ]] || fail "it loaded \"$(<out)\": $(<messages)"
    [[ -z $1 ]] || kernels_are timing.json '[3,0]'
}

loads '' without_cuda
json_is timing.json .gpus '{"ranks_with_cuda":0,"launches":0,"launch_s":0,"devices":[]}'
STAND_IN_DRIVER=12080 STAND_IN_VERSION=26 loads stand_in/libcupti.so.12 on_device
STAND_IN_DRIVER=13000 STAND_IN_VERSION=130001 loads stand_in/libcupti.so.13 on_device
STAND_IN_DRIVER=14000 loads stand_in/libcupti.so.13 on_device
STAND_IN_DRIVER=13000 loads own/libcupti.so.12 with_own_cupti own/libcupti.so.12
STAND_IN_DRIVER=13000 loads own/libcupti.so.13 with_own_cupti own/libcupti.so.13
