# shellcheck shell=bash
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_command jq
need_plain_libgptl

export here=$source/ctests/e3sm
export dialect=(-I"$source/e3sm/include" -L"$build/.libs" -lgptl_e3sm "${link[@]}")
