#!/usr/bin/env bash
# Whatever keeps the GPU from being watched costs one message, and host timing goes on.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
need_command jq
need_plain_libgptl
export GPTL_GPU=1

# refused TEXT COMMAND...
refused() {
    "${@:2}" 2>messages
    contains messages "$1"
    [[ $(grep -c 'GPU time is not measured' messages) == 1 ]] || fail "not one message: $(<messages)"
    json_is own.json "[.remarks[].text | contains(\"$1\")]" '[true]'
    tree_is own.json 'step step/range step/overlap left_on'
}

! ldd "$build/.libs/libgptl.so" "$build/.libs/libgptl_cuda.so" | grep -E 'libcu(da|pti|dart)\.' ||
    fail "CUDA is needed to start"
compile program marked.c -DUSES_GPTL -lgptl
if [[ ! -e /dev/nvidiactl ]]; then
    refused 'driver' ./program
fi

path_to_real_cupti=$LD_LIBRARY_PATH
use_stand_in
compile program marked.c -DUSES_GPTL -DUSES_CUDA -lgptl "$stand_in"
# The real CUPTI gets something that passes for a driver.
mkdir driver
ln -s "$stand_in" driver/libcuda.so.1
refused 'CUPTI does not start' env LD_LIBRARY_PATH="$PWD/driver:${stand_in%/*}:$path_to_real_cupti" ./program
refused 'CUDA sees no device' env STAND_IN_DEVICES=0 ./program
refused 'another profiler or a debugger' env STAND_IN_TAKEN=1 ./program
refused 'names another profiler, /none/libtool.so' env CUDA_INJECTION64_PATH=/none/libtool.so ./program
refused 'the driver is older than CUDA 12' env STAND_IN_DRIVER=11080 ./program
refused '(API version 17) is not of CUDA' env STAND_IN_VERSION=17 ./program
refused '(API version 990000) is not of CUDA' env STAND_IN_VERSION=990000 ./program

# With nothing in the way, a program that never calls the library is flushed and reported at exit.
compile unmodified marked.c -DUSES_CUDA "$stand_in"
LD_PRELOAD=libgptl.so ./unmodified 2>messages
[[ ! -s messages ]] || fail "$(<messages)"
tree_is timing.json 'range range/cudaMalloc range/cudaMemcpy range/cudaMemcpy/[GPU] memcpy_HtoD'
contains timing.000000 'Print method was full_tree'
json_is timing.json '.paths[3] | [.kind, .metrics.gpu_bytes.value, .total_s]' '["gpu",100,0]'

# So is a statically linked one.
[[ -e $build/.libs/libgptl.a ]] || exit 0
compile static marked.c -DUSES_GPTL -DUSES_CUDA "$build/.libs/libgptl.a" "$stand_in" -lpthread
./static
json_is own.json '.paths[0].metrics.gpu_time.value' 1e-07
