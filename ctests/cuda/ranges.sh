#!/usr/bin/env bash
# NVTX ranges as regions.
# shellcheck source=ctests/cuda/harness.sh
. "${srcdir:?}/ctests/cuda/harness.sh"
need_program ctests/cuda/ranges_program cmocka
"$build/ctests/cuda/ranges_program"
