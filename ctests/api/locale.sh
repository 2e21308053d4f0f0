#!/usr/bin/env bash
# Reports keep their decimal points in a program that has chosen commas, and it keeps its commas.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_command jq
need_glibc "musl has no decimal comma"
localedef -i de_DE -f UTF-8 ./commas 2>/dev/null || skip "localedef has no German locale source"

env LOCPATH="$PWD" LC_ALL=commas "$build/ctests/api/serial_program" >output
contains output 'own number: 1,5'
contains timing.000000 ' 1234.500 '
json_is timing.json '.regions[1].total_s == 1234.5' true
if grep -E '[0-9],[0-9]' timing.000000 <(grep GPTLprint output); then
    fail "a decimal comma"
fi
