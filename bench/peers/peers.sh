# shellcheck shell=bash
# For bench/run: the same programs on other timers, which are installed already. Each prints its lines as
# CASE@PEER. They run in a scratch folder.

# label PEER
label() {
    awk -v peer="$1" '$2 + 0 > 0 { $1 = $1 "@" peer; print }'
}

# against PREFIX OUTPUT ARGUMENT...
against() {
    "${mpicc:?}" -O2 -I"$1/include" -L"$1/lib" -L"$1/lib64" "-Wl,-rpath,$1/lib:$1/lib64" -o "$2" "${@:3}" -lm
}

# A peer that was not at work would look fast.
must_hold() {
    grep -qs -- "$1" "${@:2}" || { echo "bench: $2 has no $1, so that peer measured nothing" >&2 && exit 2; }
}

# hooks_on COMMAND...: against empty hooks. The peers time every call.
hooks_on() {
    local empty figure
    read -r empty _ < <(LD_PRELOAD=${programs:?}/.libs/libempty_hooks.so "$programs/codec")
    figure=$("$@")
    printf '%s %s %s\n' hooks_ms "${figure%% *}" "$empty" hooks_timed_ms "${figure%% *}" "$empty"
}

# For the wrappers, it must have been built with --enable-pmpi. "tsc" is with its fastest clock.
measure_gptl() {
    local clock name
    if [[ ! -e gptl_overhead ]]; then
        against "$1" gptl_overhead "${here:?}/overhead.c" -lgptl
        against "$1" gptl_summary "$here/summary.c" -lgptl
        against "$1" gptl_wrappers "$here/wrappers.c" "$here/peers/begin_gptl.c" -lgptl
        against "$1" gptl_begin.o -c "$here/peers/begin_gptl.c"
        against "$1" gptl_codec -finstrument-functions -rdynamic "$here/codec.c" gptl_begin.o -lgptl
    fi
    for clock in 1 2; do
        name=$([[ $clock == 1 ]] && echo GPTL || echo GPTL/tsc)
        {
            ! has_group overhead || ./gptl_overhead $clock
            ! has_group summary || ${launcher:?} -n 2 ./gptl_summary </dev/null
            ! has_group wrappers || ! nm -D "$1"/lib*/libgptl.so | grep ' T MPI_Send' >/dev/null ||
                BENCH_CLOCK=$clock $launcher -n 1 ./gptl_wrappers </dev/null
            ! has_group hooks || BENCH_CLOCK=$clock hooks_on ./gptl_codec
        } | label "$name"
    done
}

measure_caliper() {
    local name
    has_group overhead || return 0
    [[ -e caliper_overhead ]] || against "$1" caliper_overhead -I"$here/peers/caliper" "$here/overhead.c" -lcaliper
    for name in short long cycle200{,_literal} nested10{,_literal} buffer branchy4{,_literal} random10k; do
        CALI_CONFIG=runtime-report,output=caliper.txt ./caliper_overhead 0 "$name" | label Caliper
    done
    must_hold phys_column caliper.txt
}

measure_mpip() {
    has_group wrappers || return 0
    [[ -e mpip_wrappers ]] || against "$1" mpip_wrappers "$here/wrappers.c" -lmpiP
    $launcher -n 1 ./mpip_wrappers </dev/null | grep ^mpi_ | label mpiP
    must_hold Allreduce ./*.mpiP
}

# It keeps only calls of 1 ms, which spares it the disk.
measure_uftrace() {
    has_group hooks || return 0
    [[ -e uftrace_codec ]] || cc -O2 -finstrument-functions "$here/codec.c" -o uftrace_codec -lm
    hooks_on "$1/bin/uftrace" record --no-libcall --time-filter=1ms ./uftrace_codec | label uftrace
    "$1/bin/uftrace" report >uftrace.txt
    must_hold step_encode_png uftrace.txt
}
