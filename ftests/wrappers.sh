#!/usr/bin/env bash
# Each Fortran binding counts once, whether the wrappers are shared, static or preloaded.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ftests/module_program Fortran
[[ -n $MPI_FCLIBS ]] || skip "this build has no MPI for Fortran"
need_command jq
need_shared_libraries
libs=$build/.libs

cat >expected <<EOF
MPI_Init_thru_Finalize 2 0 0
MPI_Comm_dup 2 0 0
MPI_Sendrecv 2 24 24
MPI_Send 17 116 0
MPI_Irecv 16 0 96
MPI_Waitall 4 0 0
MPI_Waitany 4 0 0
MPI_Wait 4 0 0
MPI_Recv_init 2 0 0
MPI_Send_init 2 0 0
MPI_Startall 2 48 48
MPI_Request_free 4 0 0
MPI_Allreduce 2 16 16
MPI_Allgather 2 16 16
MPI_Gatherv 2 12 12
MPI_Alltoallw 2 16 16
MPI_Cart_create 2 0 0
MPI_Ineighbor_alltoallv 2 24 24
MPI_Barrier 2 0 0
MPI_File_open 2 0 0
MPI_File_write_at_all 2 32 0
MPI_File_read_at 2 0 24
MPI_File_close 2 0 0
MPI_Win_allocate 2 0 0
MPI_Win_fence 4 0 0
MPI_Put 2 16 0
MPI_Win_free 2 0 0
MPI_Ssend 2 0 0
MPI_Finalize 2 0 0
MPI_Recv 1 0 20
EOF

# check WHAT COMMAND...
check() {
    rm -f timing.* 'fortran data'
    on_ranks 2 "${@:2}"
    [[ -s 'fortran data' ]] || fail "$1: the file's name was garbled"
    # How often the polling calls are made varies.
    jq -r '.regions[] | select(.name | test("Test$|Waitsome") | not) |
        "\(.name) \(.calls) \(.bytes_sent) \(.bytes_received)"' timing.json |
        diff expected - || fail "$1: < expected, > counted"
    json_is timing.json '[.regions[].recursive_calls // empty, (.paths[].parent | select(. > 0))]' '[]'
}

# An MPI's modules serve only the compiler that made them, but mpif.h serves any.
bindings=(1 2 3)
[[ -x $build/ftests/mpi_program ]] || bindings=(1)
# mpif.h has no interfaces, and gfortran objects to buffers of different types.
lenient=(-w)
[[ $FC != gfortran* ]] || lenient+=(-fallow-argument-mismatch)

# shellcheck disable=SC2086 # Several flags.
for binding in "${bindings[@]}"; do
    $FC -c "${lenient[@]}" -DBINDING=$binding $MPI_FCFLAGS \
        "$source/ftests/wrapped_program.F90" -o program.o
    $FC program.o $MPI_FCLIBS -o plain
    check "binding $binding, preloaded" env LD_PRELOAD="$preload" ./plain
    $FC program.o -L"$libs" -Wl,-rpath,"$libs" -lgptl_pmpi $MPI_FCLIBS -o shared
    check "binding $binding, shared" ./shared
    if [[ -e $build/libgptl_pmpi.a && -x $build/ftests/mpi_program ]]; then
        $FC program.o "$build/libgptl_pmpi.a" "$libs/libgptl.a" $MPI_FCLIBS -pthread -ldl -o static
        check "binding $binding, static" ./static
    fi
done
