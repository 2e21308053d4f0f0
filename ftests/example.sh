#!/usr/bin/env bash
# The example solves its problem, and its reports hold the regions of both languages.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program examples/heat "MPI for Fortran"
need_command jq
need_plain_libgptl

OMP_NUM_THREADS=2 on_ranks 4 "$build/examples/heat" 64 10 >output
contains output 'the answer is right'
contains timing.000003 $'\n  heat '
json_is timing.json '[.regions[] | select(.name == "halo" or .name == "diffuse") | [.calls, .ranks]]' \
    '[[40,4],[40,4]]'
# shellcheck disable=SC2016 # The variable is jq's.
json_is timing.json '. as $p | [.paths[] | select(.name == "rows") | [$p.paths[.parent].name, .threads]]' \
    '[["diffuse",8]]'
