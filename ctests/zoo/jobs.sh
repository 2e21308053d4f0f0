#!/usr/bin/env bash
# The zoo's hosts on two MPI ranks.
# shellcheck source=ctests/zoo/harness.sh
. "${srcdir:?}/ctests/zoo/harness.sh"
[[ -n ${MPIEXEC:-} ]] || skip "configure found no MPI launcher"

launch=(on_dying_ranks 2)
read -ra host_flags <<<"-DWITH_MPI $MPI_CPPFLAGS"
read -ra host_libs <<<"$MPI_LIBS"
visit 'ending return jump term crash mpi_abort mpi_error' 'habit plain threads wanderer'
