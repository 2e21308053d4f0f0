#!/usr/bin/env bash
# MPI jobs that share a folder, under the real launcher.
# shellcheck source=ctests/cli/sharing.sh
. "${srcdir:?}/ctests/cli/sharing.sh"
need_program ctests/modules/mpi/calls_program MPI
need_plain_libgptl
compile "${MPICC:-$CC}" "$here/member.c" member -DWITH_MPI

# overlap FOLDER OPTION...: a short job begins and ends within a long one.
overlap() {
    rm -f began go
    on_ranks 2 "$gptl" run -q -o "$@" ./member time:long touch:began await:go &
    await_file began
    on_ranks 2 "$gptl" run -q -o "$@" ./member time:short
    touch go && wait $!
    shows "$1" 2 0 long
    shows "$1@2" 2 0 short
}

overlap unmerged --no-mpi
refuses 'are of different runs' report unmerged/timing.000000.json unmerged/timing.pid-*.000001.json
overlap merged --matrix --trace
holds merged timing.json timing.matrix.csv timing.pid-N.json timing.pid-N.matrix.csv timing.pid-N.summary \
    timing.pid-N.trace.json timing.summary timing.trace.json
run=$(grep -o 'Stint run [0-9a-f]*' merged/timing.json)
contains merged/timing.summary "$run"
contains merged/timing.trace.json "$run"
lacks merged/timing.pid-*[0-9].json "$run"

# page_has_matrix FOLDER: whether a message in the folder's matrix changes its page.
page_has_matrix() {
    exits 0 report -f html -o before.html "$1"
    echo 0,1,1,8 >>"$1/timing.matrix.csv"
    exits 0 report -f html -o after.html "$1"
    ! cmp -s before.html after.html
}

# The whole job is shown, not the program's own summary, and only with its own matrix.
on_ranks 2 "$gptl" run -q -o own --matrix ./member time:early summary time:late
shows own 2 0 early late
page_has_matrix own || fail "the page lacks the run's matrix"
on_ranks 2 "$gptl" run -q -o own ./member time:plain
shows own 2 0 plain
! page_has_matrix own || fail "the page has an earlier run's matrix"
