#!/usr/bin/env bash
# Decoding and attribution of CUPTI's records.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
need_program ctests/modules/gpu/activity_program cmocka
use_stand_in
"$build/ctests/modules/gpu/activity_program"
