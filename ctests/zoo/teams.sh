#!/usr/bin/env bash
# The zoo's host with OpenMP, on the runtime of the build's compiler.
# shellcheck source=ctests/zoo/harness.sh
. "${srcdir:?}/ctests/zoo/harness.sh"
$CC -fopenmp -E -include omp.h - </dev/null >/dev/null 2>&1 || skip "the compiler has no OpenMP"

host_flags=(-fopenmp)
host_libs=(-fopenmp)
visit 'ending return exit term crash' 'habit team'
