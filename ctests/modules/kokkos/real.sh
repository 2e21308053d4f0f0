#!/usr/bin/env bash
# The example on a real Kokkos: as a program, on two ranks, and beneath Python's regions.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
# shellcheck source=examples/kokkos.sh
. "$source/examples/kokkos.sh"
# shellcheck source=python/tests/harness.sh
. "$source/python/tests/harness.sh"
need_shared_libraries
need_yajl
need_command jq
need_no_sanitizer "Kokkos has none"
has_kokkos || skip "Kokkos is not installed"
export OMP_NUM_THREADS=1 OMP_PROC_BIND=false

compile_with_kokkos -c -I"$source/src" "$source/ctests/modules/kokkos/interface.cpp"
compile_with_kokkos -c -fPIC "$source/examples/kokkos_heat.cpp"
compile_with_kokkos kokkos_heat.o -o heat
./heat 1000 20 >bare 2>&1
"$build/gptl" run -q -o out ./heat 1000 20 >seen 2>&1
diff bare seen || fail "< bare, > with Stint"
contains seen 'heat after 20 steps: 1.000000'
"$build/gptl" report -f csv out | cut -d , -f 1,3 >rows
for row in '"ignite",1' '"step",20' '"step/diffuse",20' '"step/total heat",20'; do
    contains rows "$row"
done
lacks rows 'Profile Tool Fence'
copies='[.regions[] | select(.bytes_copied and (.name | contains("[saved]"))) | [.calls, .bytes_copied]]'
json_is out/timing.json "$copies" '[[2,16000]]'
# Kokkos may allocate a little for itself.
json_is out/timing.json '[.kokkos_memory[] | [.space, .peak_bytes >= 24000 and .peak_bytes < 100000]]' '[["Host",true]]'

# Without gptl run, the tool begins a run itself. The command merges the ranks' files.
for rank in 0 1; do
    PMI_RANK=$rank PMI_SIZE=2 GPTL_OUTPUT_DIR=job KOKKOS_PROFILE_LIBRARY=$build/.libs/libgptl_kokkos.so \
        ./heat $((100000 * (rank + 1))) 1 2>errors
done
"$build/gptl" report -f json job/timing.00000[01].json >merged.json
json_is merged.json "$copies" '[[2,2400000]]'
"$build/gptl" report merged.json >text
grep -qE "Kokkos's allocations peaked at 4\.[0-9]+ Mi?B in Host on rank 1\.$" text || fail "$(<text)"

need_python ctypes
compile_with_kokkos -shared kokkos_heat.o -o libheat.so
PYTHONPATH=$build/python/site "$build/gptl" run -q -o python "$python" -c 'import ctypes, gptl
with gptl.region("driver"):
    ctypes.CDLL("./libheat.so").main(3, (ctypes.c_char_p * 4)(b"heat", b"10", b"3"))'
"$build/gptl" report -f csv python | cut -d , -f 1,3 >rows
contains rows '"driver/step/diffuse",3'
