#!/usr/bin/env bash
# A program on the other family's MPI is timed if the build serves both, and otherwise runs untimed.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_no_sanitizer "the other MPI's programs have none"
need_program ctests/modules/mpi/scenes_program MPI
need_command jq
need_shared_libraries
other=openmpi
# shellcheck disable=SC2086 # Several flags.
if $CC -E -dM $MPI_CPPFLAGS -include mpi.h - </dev/null | grep -w OPEN_MPI >/dev/null; then
    other=mpich
fi
need_command "mpicc.$other"
MPIEXEC=mpiexec.$other
here=$source/ctests/modules/mpi
calls='[.run.ranks, (.regions[] | select(.name == "MPI_Allreduce") | .calls, .bytes_sent)]'

"mpicc.$other" "$here/plain_program.c" -o plain
on_ranks 2 env LD_PRELOAD="libm.so.6 $preload" ./plain one two >output 2>errors
contains output '2 ranks, 2 arguments'
if [[ ! -e $build/.libs/libgptl_second_mpi.so ]]; then
    [[ $(grep -c "not built for the program's MPI" errors) == 1 && $(echo timing.*) == 'timing.*' ]] ||
        fail "$(ls) $(<errors)"
    exit
fi
json_is timing.json "$calls" '[2,2,8]'

# Linked, loaded late, and with a summary of its own.
rm timing.*
$CC "$here/interpreter.c" -o interpreter -ldl
"mpicc.$other" -shared -fPIC -DWITH_REGIONS -I"$source/include" "$here/extension.c" -o marked.so "$preload" "${link[@]}"
on_ranks 2 ./interpreter ./marked.so begin work summarise end >output
json_is timing.json "$calls" '[2,2,8]'
json_is own.json '.regions[] | select(.name == "MPI_Barrier") | .ranks' 2
