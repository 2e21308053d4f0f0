#!/usr/bin/env bash
# The views of a stored profile with OpenMP, and its comparison with profiles that have no one tree.
# shellcheck source=ctests/modules/openmp/harness.sh
. "${srcdir:?}/ctests/modules/openmp/harness.sh"
need_command gcc
sample=$source/ctests/cli/samples/version1-openmp.json

gcc -O1 -fopenmp -I"$source/include" "$here/constructs.c" -o constructs
"$build/gptl" run -q -o joined ./constructs >/dev/null
"$build/gptl" run -q -o apart --no-openmp ./constructs >/dev/null
# The workers' "item" cannot be split among the constructs, so the regions are compared.
"$build/gptl" diff --all -f csv apart joined | tr -d '"' >rows
[[ $(grep -c item rows) == 1 ]] || fail "the rows are $(<rows)"
