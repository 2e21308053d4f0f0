#!/usr/bin/env bash
# Open MPI 6's Fortran calls with buffers are counted, with MPI_IN_PLACE found inside its descriptor.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/modules/mpi/calls_program MPI
need_command jq
need_shared_libraries
read -ra mpi <<<"$MPI_CPPFLAGS $MPI_LIBS"
[[ $(echo '#include <mpi.h>' | $CC -E -dM "${mpi[@]}" -w -) == *'define OPEN_MPI '* ]] || skip "this is not Open MPI"

$CC -shared -fPIC -DBINDING "$source/ctests/modules/mpi/descriptors.c" -o libbinding.so "${mpi[@]}"
$CC "$source/ctests/modules/mpi/descriptors.c" -o program "$PWD/libbinding.so" "${mpi[@]}"
on_ranks 2 env LD_PRELOAD="$preload" ./program
json_is timing.json '.regions[] | select(.name == "MPI_Allgather") | [.calls, .bytes_sent, .bytes_received]' '[4,48,48]'
