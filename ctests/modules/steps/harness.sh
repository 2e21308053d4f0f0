# shellcheck shell=bash
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
export page_test=$here/page.cjs
export here=$source/ctests/modules/steps

# adds_up PROFILE: each region's series to its total.
adds_up() {
    # shellcheck disable=SC2016 # jq's variable.
    json_is "$1" '[.regions[] | ([.steps | .first, .rest, .bins[]?] | transpose | map(add)) as $sum
        | ($sum[1] - .total_s | fabs) < 1e-7 and $sum[6] == .calls] | unique' '[true]'
}
