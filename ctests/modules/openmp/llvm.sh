#!/usr/bin/env bash
# LLVM's runtime, under clang's code and GCC's, and beside another tool.
# shellcheck source=ctests/modules/openmp/harness.sh
. "${srcdir:?}/ctests/modules/openmp/harness.sh"
need_command clang
need_command gcc
clang -c -O1 -g -fPIC -fopenmp -I"$source/include" "$here/constructs.c" || skip "clang has no OpenMP"
clang -fopenmp constructs.o -o plain
./plain >bare

behaves "$build/gptl" run ./plain
is_measured timing.json
behaves "$build/gptl" run --no-openmp ./plain
json_is timing.json .openmp null

clang -fopenmp constructs.o -o linked -Wl,--no-as-needed "${link[@]}"
behaves ./linked
is_measured own.json

if [[ -e $build/.libs/libgptl.a ]]; then
    clang -fopenmp constructs.o -o holds_library -Wl,-u,GPTLinitialize,-u,GPTLstart,-u,GPTLpr "$build/.libs/libgptl.a" \
        -pthread -ldl -lm
    behaves ./holds_library
    is_measured own.json
    behaves "$build/gptl" run ./holds_library
    is_measured own.json
fi

clang -shared -fopenmp constructs.o -o late.so
gcc "$here/plugin_host.c" -o host -ldl
behaves "$build/gptl" run ./host ./late.so
is_measured timing.json

# The runtime has GCC's functions too, and conda puts it in the place of GCC's.
gcc -O1 -fopenmp -I"$source/include" "$here/constructs.c" -o by_gcc
mkdir lib
ln -s "$(ldd plain | awk '/libomp/ { print $3 }')" lib/libgomp.so.1
if LD_LIBRARY_PATH=$PWD/lib ./by_gcc 2>/dev/null | cmp -s - bare; then
    behaves env "LD_LIBRARY_PATH=$PWD/lib" "$build/gptl" run ./by_gcc
    is_measured timing.json
fi

gcc -shared -fPIC "$here/other_tool.c" -o tool.so
for variable in LD_PRELOAD OMP_TOOL_LIBRARIES; do
    behaves env "$variable=$PWD/tool.so" "$build/gptl" run ./plain
    contains errors 'the other tool runs'
    contains errors 'OpenMP is not measured'
    json_is timing.json '.regions[] | select(.name == "item") | .calls' 1315
done
