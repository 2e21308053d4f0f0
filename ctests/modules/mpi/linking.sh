#!/usr/bin/env bash
# Preloaded, static, in only one program of a job, and beside a static copy.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
need_command jq
need_shared_libraries
program=$source/ctests/modules/mpi/plain_program.c
counted='[.regions[] | select(.name == "MPI_Allreduce") | .calls, .bytes_sent]'

# shellcheck disable=SC2086 # Several flags.
compile() {
    $CC -I"$source/include" $MPI_CPPFLAGS "$program" "$@" $MPI_LIBS
}

compile -o plain
on_ranks 2 env LD_PRELOAD="$preload" ./plain >output
contains output '2 ranks'
json_is timing.json "$counted" '[2,8]'

rm timing.*
# shellcheck disable=SC2016 # Each rank's shell expands these.
GPTL_MPI_MERGE=0 on_ranks 2 bash -c \
    '((${OMPI_COMM_WORLD_RANK:-${PMI_RANK:-$PMIX_RANK}} == 0)) || export LD_PRELOAD=$preload; exec ./plain' >output
contains output '2 ranks'
json_is timing.000001.json "$counted" '[1,4]'

# The linker may drop MPI from a program that calls nothing but what the wrappers define.
echo 'int MPI_Init(int *, char ***), MPI_Finalize(void); int main(void) { return MPI_Init(0, 0) || MPI_Finalize(); }' >least.c
rm timing.*
$CC least.c -o least -Wl,--allow-shlib-undefined "$preload" "-Wl,-rpath,$build/.libs"
on_ranks 2 ./least
json_is timing.json .run.ranks 2

# A process that never starts MPI is left alone.
rm timing.*
LD_PRELOAD=$preload cat /proc/self/maps >maps 2>errors
contains maps libgptl_pmpi
lacks maps /libmpi
[[ ! -s errors && $(echo timing.*) == 'timing.*' ]] || fail "a program without MPI was disturbed"

if [[ -e $build/.libs/libgptl.a ]]; then
    compile -o static "$build/libgptl_pmpi.a" "$build/.libs/libgptl.a" -pthread -ldl
    on_ranks 2 ./static >output
    json_is timing.json "$counted" '[2,8]'
    on_ranks 1 env LD_PRELOAD="$preload" ./static >output
    json_is timing.json "$counted" '[1,4]'
fi

if [[ -e $build/.libs/libgptl.a ]] && ! has_wrappers_in_libgptl; then
    rm timing.*
    compile -o twin -DWITH_REGIONS -rdynamic "$build/.libs/libgptl.a" -pthread
    on_ranks 1 env LD_PRELOAD="$preload" ./twin >output 2>errors
    contains errors 'statically linked copy'
    contains timing.000000 ' own '
    contains timing.mpi.000000 ' MPI_Allreduce '
fi

if has_wrappers_in_libgptl; then
    rm -f timing.*
    compile -o alone "${link[@]}"
    on_ranks 2 ./alone >output
    json_is timing.json "$counted" '[2,8]'
fi
