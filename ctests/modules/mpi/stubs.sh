#!/usr/bin/env bash
# The program's MPI is the program's: loaded late, a stub, both at once, or one that cannot be served.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
need_yajl
need_command jq
need_shared_libraries
here=$source/ctests/modules/mpi
run=("$build/gptl" run -q)
calls='[.run.ranks, (.regions[] | select(.name == "MPI_Allreduce") | .calls)]'
local_libraries=(-L. "-Wl,-rpath,$PWD")

$CC -shared -fPIC "$here/stub.c" -o libstub.so
$CC -O2 -DUSER "$here/stub.c" -o serial "${local_libraries[@]}" -lstub
$CC -O2 -DUSER -shared -fPIC "$here/stub.c" -o serial.so "${local_libraries[@]}" -lstub
$CC "$here/interpreter.c" -o interpreter -ldl
# shellcheck disable=SC2086 # Several flags.
extension() {
    $CC -O2 -shared -fPIC -I"$source/include" $MPI_CPPFLAGS "$here/extension.c" "$@" $MPI_LIBS
}
extension -o parallel.so
extension -o marked.so -DWITH_REGIONS "${link[@]}"
stub_says=$'serial 14 25 4.5\nthe stub ends'

[[ $("${run[@]}" ./serial 2>errors) == "$stub_says" ]] || fail "a stub's program runs differently"
[[ $(wc -l <errors) == 1 ]] || fail "$(<errors)"
contains errors 'MPI calls into libstub.so are not timed'

for scope in '' +; do
    rm timing.*
    on_ranks 2 "${run[@]}" ./interpreter "$scope./parallel.so" begin work end >output
    contains output '2 ranks'
    json_is timing.json "$calls" '[2,2]'
done

# Each extension keeps its own MPI, even when the other is made global later.
for scope in '' +; do
    rm timing.*
    on_ranks 1 "${run[@]}" ./interpreter ./serial.so "$scope./parallel.so" begin work ./serial.so serial serial_end \
        ./parallel.so work end >output 2>errors || fail "$(<errors)"
    [[ $(<output) == "1 ranks"$'\n'"$stub_says"$'\n'"1 ranks" ]] || fail "$(<output)"
    json_is timing.json "$calls" '[1,2]'
done

# The summary finds an MPI that came after the library.
on_ranks 2 ./interpreter "$build/.libs/libgptl.so" ./marked.so begin summarise end
json_is own.json '.regions[] | select(.name == "meet") | .ranks' 2

# Intel's layer for 8-byte integers is known by its file.
echo 'int layer;' | $CC -shared -fPIC -x c - -o libmpi_ilp64.so
rm -f timing.*
on_ranks 2 "${run[@]}" ./interpreter ./libmpi_ilp64.so ./parallel.so begin work end >output 2>errors
contains output '2 ranks'
[[ $(grep -c '8-byte integers' errors) == 1 ]] || fail "$(<errors)"
json_is timing.000001.json "$calls" '[1]'

# An MPI of no known family, and one with the MPI 5 ABI.
echo 'int PMPI_Comm_rank;' >profiling.c
for case in 'mpi_unknown:not built for the program' 'mpi_abi:the MPI 5 ABI'; do
    $CC -shared -fPIC "$here/stub.c" profiling.c -o "lib${case%:*}.so"
    $CC -DUSER "$here/stub.c" -o foreign "${local_libraries[@]}" "-l${case%:*}"
    [[ $("${run[@]}" ./foreign 2>errors) == "$stub_says" ]] || fail "${case%:*} runs differently"
    contains errors "${case#*:}"
done
