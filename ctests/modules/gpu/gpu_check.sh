#!/usr/bin/env bash
# The folder for a GPU machine builds by itself, and its judge can fail. With a GPU, this runs it.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
need_no_sanitizer "the check builds a copy of the library that has none"
once_is_enough "this test"
[[ -n $NVCC ]] || skip "the toolkit has no nvcc"

"$source/cuda/check/gather" "$source" folder
status=0
[[ -e /dev/nvidiactl ]] || export OPTIMISE=-O0
ln -s "$NVCC" nvcc
env -u LD_LIBRARY_PATH NVCC="$PWD/nvcc" folder/run >output 2>&1 || status=$?
if [[ -e /dev/nvidiactl ]]; then
    ((status == 0)) || fail "$(<output)"
else
    ((status == 77)) || fail "the status is $status: $(<output)"
    contains output 'there is no GPU to check'
fi

use_stand_in
compile program marked.c -DUSES_GPTL -DUSES_CUDA -Lfolder/built -lgptl "$stand_in"
LD_LIBRARY_PATH=folder/built:$LD_LIBRARY_PATH GPTL_GPU=1 GPTL_TRACE=1 ./program
timeline=(awk -v work=memcpy_HtoD -v tracks=1 -v last=step -f folder/timeline.awk)
"${timeline[@]}" -v wanted=1 -v first=step timing.trace.json
! "${timeline[@]}" -v wanted=2 -v first=step timing.trace.json || fail "the judge of the timeline cannot count"
! "${timeline[@]}" -v wanted=1 -v first=left_on timing.trace.json || fail "the judge of the timeline takes any time"
"${timeline[@]}" -v wanted=1 -v first=left_on -v skew=1e9 timing.trace.json
contains timing.trace.json '"GPU 0 stream 0"'
copy='step>range>cudaMemcpy>[GPU] memcpy_HtoD'
printf '%s\n' "$copy|gpu_bytes|100|100" 'step>*|gpu_time|0.9e-7|1.1e-7' 'step>range|calls|1|1' \
    'run|gpu_dropped_records|0|0' 'run|gpu_missing_launches?|0|0' 'gpus|visible|1|1' >expected
awk -f folder/judge.awk own.json expected
for wrong in "$copy|gpu_bytes|101|101" 'range|calls|1|1' 'step>overlap|gpu_time|0|1' 'run|ranks|2|2' 'step|launches?|1|1' ''; do
    ! awk -f folder/judge.awk own.json - <<<"$wrong" || fail "the judge took \"$wrong\""
done
