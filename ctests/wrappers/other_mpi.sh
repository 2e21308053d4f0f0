#!/usr/bin/env bash
# A program built on the other MPI is refused, and if the wrappers were preloaded, runs without.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_no_sanitizer "the other MPI's programs have none"
need_program ctests/wrappers/scenes_program MPI
need_shared_libraries
other=openmpi
if grep -q 'define HAVE_MPI_STATUS__UCOUNT' "$build/config.h"; then
    other=mpich
fi
need_command "mpicc.$other"
MPIEXEC=mpiexec.$other

"mpicc.$other" "$source/ctests/wrappers/plain_program.c" -o plain
on_ranks 2 env LD_PRELOAD="libm.so.6 $preload" ./plain one two >output 2>errors
contains output '2 ranks, 2 arguments'
contains errors 'it runs without MPI timing'
[[ $(echo timing.*) == 'timing.*' ]] || fail "$(ls)"

status=0
"mpicc.$other" "$source/ctests/wrappers/plain_program.c" -o linked -Wl,--no-as-needed "$preload" \
    -Wl,-rpath,"$build/.libs"
./linked 2>errors || status=$?
((status == 1)) || fail "status $status"
contains errors 'the two cannot run together'
