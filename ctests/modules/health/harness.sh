# shellcheck shell=bash
# The host of these tests may be busy, so any run may be starved. They assert only what holds then.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_shared_libraries
need_command taskset
[[ -e /proc/self/schedstat && -e /proc/self/io && -e /proc/self/syscall ]] ||
    skip "this kernel does not tell how threads spend their time"
export subject=$source/ctests/modules/health/subject.c
core=$(sed -n 's/^Cpus_allowed_list:\s*\([0-9]*\).*/\1/p' /proc/self/status)
export core

# findings RUN: leaves them in `out`, as CSV.
findings() {
    exits 0 report --view findings -f csv "$1"
}
