#!/usr/bin/env bash
# The view `sites` on real programs: with lines and stripped, in each binding and linking.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_program ctests/modules/mpi/scenes_program MPI
need_shared_libraries
has_libdw || skip "this build has no libdw"
here=$source/ctests/modules/sites
static=("$build/libgptl_pmpi.a" "$build/.libs/libgptl.a" -pthread -ldl)

# sites_of COMMAND...: leaves the CSV in `out`.
sites_of() {
    rm -f timing.*
    on_ranks 2 "$@" 2>messages
    exits 0 report --view sites -f csv timing.json
    sed -i 's/"//g' out
}

# rows_at_marks SOURCE: lists the rows with the words that mark their lines in place of the lines.
rows_at_marks() {
    awk -F, 'NR == FNR { if (match($0, /(\/\*|!) [A-Z]+( |$)/)) { split(substr($0, RSTART), words, " "); mark[FNR] = words[2] }; next }
        FNR > 1 && $4 ~ /layered/ { line = $4; sub(/.*:/, "", line)
            if (line in mark) print mark[line], $2, $3, $5, $8, $9, $10 }' "$1" out | sed 's/ $//' | sort
}

sort >expected <<EOF
ENERGY MPI_Allreduce energy 6 432 432 global_sum
PRESSURE MPI_Allreduce pressure 8 128 128 global_sum
VIRIAL MPI_Allreduce pressure 4 128 128 global_sum
RECEIVE MPI_Irecv halo 4 0 160
SEND MPI_Send halo 4 160 0
WAIT MPI_Wait halo 4 0 0
END MPI_Finalize main 2 0 0
EOF
# shellcheck disable=SC2086 # Several flags.
build_c() {
    $CC -O2 -g -fomit-frame-pointer $MPI_CPPFLAGS "$here/layered.c" "$@" $MPI_LIBS
}

build_c -o plain
sites_of "$gptl" run ./plain
contains out 'path,call,caller,source,calls,total_s,wait_s,bytes_sent,bytes_received,via,address'
contains out 'MPI_Init_thru_Finalize,MPI_Send,halo,'
rows_at_marks "$here/layered.c" | diff expected - || fail "< expected, > listed"
json_is timing.json '[.paths[] | select(.sites) | .calls == ([.sites[].calls] | add) and
    (.total_s - ([.sites[].total_s] | add) | fabs) < 1e-6] | unique' '[true]'
exits 0 report --view sites timing.json
has_row '6 72 B MPI_Allreduce energy layered.c:28 global_sum'

strip -o stripped plain
sites_of "$gptl" run ./stripped
counts=$(awk -F, '$2 == "MPI_Allreduce" && $3 ~ /^stripped\+0x/ && $11 ~ /^stripped\+0x/ { print $5 }' out | sort | xargs)
[[ $counts == '4 6 8' ]] || fail "the stripped program's sites are: $(<out)"

sites_of "$gptl" run --no-sites ./plain
contains out ',MPI_Allreduce,,,18,'

if [[ -e ${static[0]} ]]; then
    build_c -o static "${static[@]}"
    sites_of ./static
    rows_at_marks "$here/layered.c" | diff expected - || fail "static: < expected, > listed"
fi

[[ -x $build/ftests/mpi_program ]] || exit 0
sort >expected <<EOF
INNER MPI_Allreduce layer::solve 6 96 96 layer::mp_sum
OUTER MPI_Allreduce layer::solve 2 32 32 layer::mp_sum
BARRIER MPI_Barrier layer::solve 2 0 0
EOF
# shellcheck disable=SC2086 # Several flags.
for binding in 1 2 3; do
    # The third binding gets the static wrappers too, if there are any.
    $FC -c -w -O1 -g -DBINDING=$binding $MPI_FCFLAGS "$here/layered.F90" -o layered.o
    $FC layered.o $MPI_FCLIBS -o fortran
    sites_of "$gptl" run ./fortran
    rows_at_marks "$here/layered.F90" | diff expected - || fail "binding $binding: < expected, > listed"
    [[ $binding == 3 && -e ${static[0]} ]] || continue
    $FC layered.o "${static[@]}" $MPI_FCLIBS -o fortran
    sites_of ./fortran
    rows_at_marks "$here/layered.F90" | diff expected - || fail "static Fortran: < expected, > listed"
done
