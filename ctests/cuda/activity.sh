#!/usr/bin/env bash
# Decoding and attribution of CUPTI's records.
# shellcheck source=ctests/cuda/harness.sh
. "${srcdir:?}/ctests/cuda/harness.sh"
need_program ctests/cuda/activity_program cmocka
use_stand_in
"$build/ctests/cuda/activity_program"
