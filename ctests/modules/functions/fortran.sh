#!/usr/bin/env bash
# gfortran's names.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
need_libdw
[[ $($FC --version 2>&1) == *GNU* ]] || skip "this build has no gfortran"

instrument "$FC" -O2 physics.f90 -o model
run ./model
paths_are 'main 1' 'main/MAIN__ 1' 'main/MAIN__/physics::radiate 2' 'main/MAIN__/physics::radiate/absorb 2'
GPTL_INCLUDE='physics::*' run ./model
paths_are 'physics::radiate 2'
