#!/usr/bin/env bash
# A real program, unmodified: its results stand, and what is sent is received.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
once_is_enough "this test"
need_command jq
need_command hpcc
need_shared_libraries
mpi_of() {
    ldd "$1" | grep -oE 'libmpi(ch)?\.so\.[0-9]+' | sort -u
}
[[ $(mpi_of "$(command -v hpcc)") == "$(mpi_of "$build/.libs/libgptl_default_mpi.so")" ]] || skip "hpcc is built on another MPI"

# Without an input file it takes a size from the machine; this gives 1 MiB to each rank.
echo 'Process=1' >hpccmemf.txt
OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 on_ranks 4 env LD_PRELOAD="$preload" hpcc >output 2>&1
contains hpccoutf.txt 'Success=1'
lacks hpccoutf.txt FAILED
json_is timing.json '[.regions[] | select(.name | test("send|recv"; "i"))] |
    [(map(.bytes_sent) | add), (map(.bytes_received) | add)] | [.[0] > 1000000, .[0] - .[1]]' '[true,0]'
