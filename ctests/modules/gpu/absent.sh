#!/usr/bin/env bash
# A build without the back end says so once, and times the host.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
[[ ! -e $build/.libs/libgptl_cuda.so ]] || skip "this build has the CUDA back end"

GPTL_GPU=1 "$build/ctests/api/serial_program" 2>messages
[[ $(grep -c 'the CUDA back end cannot be loaded' messages) == 1 ]] || fail "$(<messages)"
contains timing.000000 'WARNING: GPUs and NVTX are left out'
lacks timing.000000 GPU_time
