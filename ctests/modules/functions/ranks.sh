#!/usr/bin/env bash
# Ranks merge by name, and write apart where nothing merges them.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
need_libdw
need_shared_libraries

# shellcheck disable=SC2086 # Several flags.
instrument "$CC" -O2 -fPIE -pie $MPI_CPPFLAGS ranks.c other_file.c -o ranks $MPI_LIBS
on_ranks 3 env LD_PRELOAD="$preload" ./ranks
list_paths
paths_are 'main 3' 'main/in_other_file 1' 'main/in_other_file/helper@other_file.c 3' \
    'main/in_other_file/helper@other_file.c/twice 3' 'main/twice 150000' 'main/helper@ranks.c 2' \
    'main/helper@ranks.c/MPI_Barrier 2' 'main/MPI_Init 3' 'main/MPI_Finalize 3'
lacks timing.summary WARNING
grep -q '^twice .* ~$' timing.summary || fail "$(<timing.summary)"
contains timing.summary '   ncalls    Timed  estimate     error  function'
[[ $(echo timing.*) == 'timing.000000 timing.000001 timing.000002 timing.json timing.summary' ]] || fail "$(ls)"

has_wrappers_in_libgptl && exit 0
rm timing.*
on_ranks 2 ./ranks
json_is timing.000001.json '[.run.lowest_rank, [.regions[].name]]' '[1,["main","twice","helper@ranks.c"]]'
contains timing.000000 in_other_file
