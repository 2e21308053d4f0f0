#!/usr/bin/env bash
# With the wrappers, a program sees the errors, handlers and callbacks that it sees without.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
need_yajl
need_command jq
need_shared_libraries
here=$source/ctests/modules/mpi
# shellcheck disable=SC2086 # Several flags.
$CC $MPI_CPPFLAGS "$here/unchanged_program.c" -o program -pthread $MPI_LIBS

settings=()

# same RANKS PROGRAM SCENE [OPTION...]: the output and the status are those of the bare run.
same() {
    local bare=0 wrapped=0
    rm -f timing.*
    on_dying_ranks "$1" env "${settings[@]}" "$2" "$3" >bare 2>bare_errors || bare=$?
    on_dying_ranks "$1" env "${settings[@]}" "$build/gptl" run -q "${@:4}" "$2" "$3" >wrapped 2>errors || wrapped=$?
    ((bare == wrapped)) || fail "$3: status $wrapped, and bare $bare: $(<errors)"
    [[ $3 == fatal ]] || diff bare wrapped || fail "$3: < bare, > wrapped"
}

# The parent of each path that has this name.
parents() {
    echo ".paths as \$all | [\$all[] | select(.name == \"$1\") | \$all[.parent].name]"
}

for option in --mpi --sync; do
    same 2 ./program errors $option
    contains wrapped 'way 15 leaves a request'
    json_is timing.json "$(parents MPI_Scan)" '["MPI_Init_thru_Finalize"]'
done

same 2 ./program fatal
contains errors 'MPI_Send'
"$build/gptl" report >text
contains text 'fatal MPI error'

same 2 ./program goodbye
json_is timing.json '.regions[] | select(.name == "MPI_Ssend") | .calls' 1

same 2 ./program sessions
[[ ! -s bare ]] || json_is timing.000001.json '.regions[] | select(.name == "MPI_Irecv") | .bytes_received' 4

# UCX, where Open MPI has it, gives all small sends one handle.
settings=("OMPI_MCA_pml=ucx,ob1" OMPI_MCA_pml_ucx_tls=any OMPI_MCA_pml_ucx_devices=any "UCX_TLS=self,posix")
same 1 ./program threads
settings=()
json_is timing.json '[.regions[] | select(.name | test("Isend|Irecv")) | .bytes_sent + .bytes_received]' '[320000,320000]'

need_no_sanitizer "the C++ compiler has none"
need_command g++
# shellcheck disable=SC2086 # Several flags.
g++ $MPI_CPPFLAGS "$here/throwing.cpp" -o throwing $MPI_LIBS
same 1 ./throwing all
contains wrapped "caught the callback's"
json_is timing.json "$(parents MPI_Barrier)" '["MPI_Init_thru_Finalize"]'
json_is timing.json '.regions[] | select(.name == "MPI_Barrier") | .calls' 2
