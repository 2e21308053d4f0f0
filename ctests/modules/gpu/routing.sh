#!/usr/bin/env bash
# Where NVTX ranges go: to the library, to another tool, or both.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
need_command jq
need_plain_libgptl

compile unmodified marked.c
compile with_regions marked.c -DUSES_GPTL -lgptl
compile tool.so nvtx_tool.c -shared -fPIC

GPTL_NVTX_CAPTURE=1 LD_PRELOAD=libgptl.so ./unmodified
tree_is timing.json range
contains timing.000000 $'\n  range        1 '
rm timing.*
GPTL_NVTX_CAPTURE=1 LD_PRELOAD=libgptl.so PMI_RANK=3 PMI_SIZE=4 ./unmodified
json_is timing.000003.json .run.lowest_rank 3
rm timing.*

# A launcher or a shell measures nothing, and a child with no library is left in peace.
GPTL_NVTX_CAPTURE=1 LD_PRELOAD=libgptl.so bash -c 'env -u LD_PRELOAD ./unmodified; exit $?'
GPTL_NVTX_CAPTURE=1 ./with_regions
tree_is own.json 'step step/range step/overlap left_on'
[[ -z $(find . -name 'timing.*') ]] || fail "there are reports that nobody wanted"

NVTX_INJECTION64_PATH=$PWD/tool.so GPTL_NVTX_EMIT=1 ./with_regions >seen
[[ $(<seen) == 'GPTL:step(range()GPTL:overlap())GPTL:left_on()' ]] || fail "the tool saw $(<seen)"
tree_is own.json 'step step/overlap left_on'

NVTX_INJECTION64_PATH=$PWD/tool.so GPTL_NVTX_EMIT=1 GPTL_NVTX_CAPTURE=1 ./with_regions >seen
[[ $(<seen) == 'GPTL:step(GPTL:range()GPTL:overlap())GPTL:left_on()' ]] || fail "the tool saw $(<seen)"
tree_is own.json 'step step/range step/overlap left_on'

# With no other tool, and with the library itself named as the tool, nothing comes back.
for tool in '' "$build/.libs/libgptl_cuda.so"; do
    NVTX_INJECTION64_PATH=$tool GPTL_NVTX_EMIT=1 GPTL_NVTX_CAPTURE=1 ./with_regions
    tree_is own.json 'step step/range step/overlap left_on'
    json_is own.json '[.regions[].calls]' '[1,1,1,0]'
done

NVTX_INJECTION64_PATH=$PWD/tool.so GPTL_NVTX_CAPTURE=1 ./with_regions >seen 2>messages
[[ $(<seen) == 'range()' ]] || fail "the tool saw $(<seen)"
contains messages "NVTX ranges are not timed: NVTX_INJECTION64_PATH sends them to $PWD/tool.so"
