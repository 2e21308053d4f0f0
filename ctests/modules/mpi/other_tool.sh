#!/usr/bin/env bash
# Beside another tool that uses MPI's profiling interface, both see the job.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_no_sanitizer "its library cannot come after a preloaded one that needs it"
need_program ctests/modules/mpi/scenes_program MPI
need_yajl
need_command jq
need_shared_libraries
here=$source/ctests/modules/mpi

# shellcheck disable=SC2086 # Several flags.
compile() {
    $CC $MPI_CPPFLAGS "$@" $MPI_LIBS -ldl
}

# both_see COUNT COMMAND...: the tool counts so many calls, and Stint has them all.
both_see() {
    rm -f timing.*
    on_ranks 2 "${@:2}" >output
    contains output "the tool saw $1"
    json_is timing.json '[.run.ranks, (.regions[] | select(.name == "MPI_Allreduce") | .calls)]' '[2,2]'
}

compile "$here/plain_program.c" -o plain
compile -shared -fPIC -DHIDES_INIT "$here/tool.c" -o libtool.so
both_see 2 env LD_PRELOAD="$PWD/libtool.so" "$build/gptl" run -q ./plain
compile "$here/plain_program.c" -o linked -L. "-Wl,-rpath,$PWD" -ltool
both_see 2 "$build/gptl" run -q ./linked
# A tool that is part of the program comes first, and keeps the calls that it defines.
compile -DONLY_ENDS "$here/plain_program.c" "$here/tool.c" -o built_in
both_see 0 "$build/gptl" run -q ./built_in
