#!/usr/bin/env bash
# The real reduction on simulated ranks, against known values. STINT_SIMULATED_RANKS sets how many.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_no_sanitizer "SimGrid's compiler has none"
once_is_enough "this test"
need_command smpicc
need_command jq
ranks=${STINT_SIMULATED_RANKS:-64}

# The plain compiler, since smpicc's macros would replace the C library. Each rank gets a copy of the
# program, and with it of the library.
grep -v HAVE_SECOND_MPI "$build/config.h" >config.h
includes=$(smpicc -show -c x.c | grep -oE -- '-I[^ ]+' | xargs)

# compile_for_simgrid FLAG...: compiles the files that standard input lists.
compile_for_simgrid() {
    # shellcheck disable=SC2086 # Several flags.
    while read -r file; do
        name=${file#"$source/"}
        echo "$file -o ${name//\//_}.o"
    done | xargs -P 2 -L 1 $CC -c -w -fPIC -DSTINT_DEFAULT_TLS_MODEL=1 -include config.h \
        -I"$source/include" -I"$source/src" $includes "$@"
}

{ "$source/src/list-sources" shared library counter no_papi no_libdw mpi && echo ctests/modules/mpi/simulated_program.c; } |
    grep '\.c$' | sed "s|^|$source/|" | compile_for_simgrid -O0
smpicc ./*.o -o simulated -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free,--wrap=PMPI_Recv

# on_simulated_ranks COUNT PROGRAM [ARGUMENT...]
on_simulated_ranks() {
    cat >platform.xml <<EOF
<?xml version="1.0"?>
<!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0-$(($1 - 1))" speed="1Gf" bw="10GBps" lat="1us"/>
</platform>
EOF
    smpirun -np "$1" -platform platform.xml --cfg=smpi/simulate-computation:no \
        --cfg=contexts/stack-size:256 --cfg=smpi/wtime:0 --log=root.thres:error "${@:2}"
}

# Sets `steps` and `heap`.
simulate() {
    on_simulated_ranks "$1" ./simulated >output
    read -r steps heap <output
    echo "$1 ranks: $steps steps, and $heap bytes of heap, at the root"
    ((1 << steps >= $1 && 1 << (steps - 1) < $1)) || fail "$steps steps for $1 ranks"
    json_is timing.json "[.regions | to_entries[] | .key as \$i | .value | select(
        .name == \"region_\(\$i)\" and .calls == $1 and .ranks == $1 and .mean_s == \$i + ($1 - 1) / 2
        and (.std_dev_s - ($1 * ($1 + 1) / 12 | sqrt) | fabs) < 1e-8
        and .slowest == {s: (\$i + $1 - 1), rank: ($1 - 1), thread: 0}
        and .fastest_rank == {s: \$i, rank: 0, thread: 0})] | length" 1000
    json_is timing.json '.hosts | length' 2
}

simulate 4
few=$heap
simulate "$ranks"
# Only the digits of the sums grow.
((heap < few + few / 20)) || fail "the root's heap grew from $few to $heap bytes"

# shellcheck source=ctests/modules/waiting/on_simgrid.sh
. "$source/ctests/modules/waiting/on_simgrid.sh"
