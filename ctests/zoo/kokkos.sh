#!/usr/bin/env bash
# The zoo's host on Kokkos.
# shellcheck source=ctests/zoo/harness.sh
. "${srcdir:?}/ctests/zoo/harness.sh"
# shellcheck source=examples/kokkos.sh
. "$source/examples/kokkos.sh"
once_is_enough "this test"
has_kokkos || skip "Kokkos is not installed"

compile_with_kokkos "$here/host.cpp" -o host
program() {
    echo ./host
}
linkings=preloaded
features=${features/hooks no yes/hooks no}
visit 'habit plain children wanderer' 'ending return exit term crash abort'
