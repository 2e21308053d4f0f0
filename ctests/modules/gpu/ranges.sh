#!/usr/bin/env bash
# NVTX ranges as regions.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
need_program ctests/modules/gpu/ranges_program cmocka
"$build/ctests/modules/gpu/ranges_program"
