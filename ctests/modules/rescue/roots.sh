#!/usr/bin/env bash
# An MPI job has one root whichever functions are timed, and may finalise MPI in a library's destructor.
# shellcheck source=ctests/modules/rescue/harness.sh
. "${srcdir:?}/ctests/modules/rescue/harness.sh"
need_shared_libraries
has_libdw || skip "this build has no libdw"
read -ra mpi <<<"$MPI_CPPFLAGS $MPI_LIBS"
$CC -DLIBRARY -finstrument-functions -shared -fPIC -I"$source/include" "$here/roots.c" -o libroots.so "${link[@]}" "${mpi[@]}"
$CC "$here/roots.c" -o plain -L. -lroots -Wl,-rpath,"$PWD" "${mpi[@]}"
$CC -finstrument-functions "$here/roots.c" -o hooked -L. -lroots -Wl,-rpath,"$PWD" "${mpi[@]}"

# has_root NAME ARGUMENT...: it is the only outermost path with calls, and the waiting is timed apart.
has_root() {
    on_ranks 2 "$gptl" run -q "${@:2}" 2>messages
    lacks messages GPTL
    json_is timing.json '[.paths[] | select(.parent == null and .calls > 0) | .name]' "[\"$1\"]"
    json_is timing.json '.regions[] | select(.name == "sync_Bcast").calls' 2
}

has_root main ./hooked
has_root MPI_Init_thru_Finalize --no-functions ./hooked
has_root hooked --exclude main ./hooked
has_root MPI_Init_thru_Finalize ./plain late
json_is timing.json '[.paths[] | select(.open)]' '[]'
json_is timing.json '.regions[] | select(.name == "begin").calls' 2
