#!/usr/bin/env bash
# Each libFuzzer target, briefly and from a fixed seed. STINT_FUZZ_SECONDS runs each for that long
# instead, and STINT_FUZZ_TARGETS chooses among them.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_yajl
[[ $CC == clang* || -n ${STINT_FUZZ_SECONDS:-} ]] || skip "libFuzzer comes with Clang, and this build has $CC"
here=$source/ctests/fuzz
sed '/STINT_HAS_PAPI/s/1/0/' "$build/config.h" >config.h
speed=-O1
[[ -n ${STINT_FUZZ_SECONDS:-} ]] || speed=-O0 # A brief run is mostly compiling.
flags=("$speed" -gline-tables-only -w -fno-sanitize-recover=all -include config.h -I"$source/ctests/injected"
    -I"$source/include" -I"$source/src" '-fsanitize=address,undefined,fuzzer-no-link'
    -fno-sanitize=pointer-overflow) # Loops over empty arrays add 0 to null.
echo 'int main(void) {}' | clang "${flags[@]}" -x c - -o probe || skip "Clang's run-time libraries are not installed"

"$source/src/list-sources" shared library command verdict no_papi no_libdw no_mpi | grep '\.c$' | grep -v /main.c |
    while read -r file; do
        echo "$source/$file -o ${file//\//_}.o"
    done | xargs -P 2 -L 1 clang "${flags[@]}" -c
clang "${flags[@]}" -c "$build/page.c" "$here/fuzz.c"
ar cr all.a ./*.o

# build_target NAME [ARGUMENT...]
build_target() {
    clang "${flags[@]}" "$here/$1.c" "${@:2}" all.a -Wl,--wrap=exit -lyajl -lz -lm -o "fuzz_$1"
}

mkdir calls settings reports arenas packets namelists
build_target arena_seed
./fuzz_arena_seed 2>log || true
mv timing.*.raw arena || fail "$(<log)"
cp "$source"/ctests/cli/samples/* reports
cp reports/version1-ranks.json beside.json
printf '%s\n' 0,8-15:2 full_tree 0.25s cache,thread_cpu_time 12:34 5% | split -l 1 - settings/
printf 'include f*\n# note\nexclude file:b.c\ndepth 3\n' >settings/rules
printf "&other a=1 /\n&GPTLNL ! note\r\n cpu=.true., depthlimit=3, utr='placebo'\n eventlist='a','b' /" >namelists/seed

for target in ${STINT_FUZZ_TARGETS:-calls settings reports arenas packets namelists}; do
    more=()
    if [[ $target == namelists ]]; then
        more=("$build"/fortran/.libs/libgptlf_la-{namelist,symbols,common_symbols,gptl,gptl_functions,gptl_c_binding}.o)
        [[ -e ${more[0]} && $FC == gfortran* ]] || continue
        more+=("$($FC -print-file-name=libgfortran.so)")
    fi
    build_target "$target" -fsanitize=fuzzer "${more[@]}"
    # The command frees nothing on its way out, and the rules last for ever. So these leak, and long
    # runs are many short ones.
    leaks=1
    [[ $target != @(settings|reports|namelists) ]] || leaks=0
    for ((seed = 1, end = SECONDS + ${STINT_FUZZ_SECONDS:-0}; seed == 1 || SECONDS < end; seed++)); do
        ASAN_OPTIONS=detect_leaks=$leaks "./fuzz_$target" "$target" -seed=$seed -close_fd_mask=3 -timeout=30 \
            -runs=$((end > SECONDS ? 30000 : 500)) -max_total_time=$((end > SECONDS ? end - SECONDS : 0)) \
            -max_len=16384 -len_control=20 -artifact_prefix="$build/fuzz-$target-" 2>log || fail "$target: $(tail -n 60 log)"
        echo "$target: $(grep DONE log)"
    done
done
