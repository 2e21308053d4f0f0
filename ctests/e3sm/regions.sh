#!/usr/bin/env bash
# The climate dialect from C: prefixes, handles, added values, print modes and both layouts.
# shellcheck source=ctests/e3sm/harness.sh
. "${srcdir:?}/ctests/e3sm/harness.sh"

constants() {
    grep -oE 'GPTL\w+ = *[0-9]+' | tr -d ' ' | sort
}
diff <(tr -d '\n' <"$source/e3sm/include/gptl.h" | constants) <(constants <"$source/e3sm/include/gptl.inc") ||
    fail "gptl.h and gptl.inc differ"

$CC "$here/regions.c" -o regions "${dialect[@]}" -pthread
./regions >out 2>err || fail "$(cat out err)"
grep -qE '^here sysmem size=[0-9.]+ MB rss=[0-9.]+ MB share=' out || fail "$(<out)"
lacks err early
lacks err late
lacks timing.7 MPI_Wtime
contains timing.7 ' On  Called Recurse   Wallclock          max          min     UTR Overhead '
contains timing.7 'Overhead bound ='
tr -s ' ' <timing.7 >rows
contains rows $'\n "main" y 0 - 0.000000 0.000000 0.000000 '
contains rows $'\n "given" - 4 - 11.000000 5.000000 1.000000 '
contains rows '"b"" - 2.0e+06 - 2.000000 '
contains timing.summary '  -          1        1 4.000000e+00   1.100000e+01    11.000 (     0      0)    11.000 (     0      0)'
json_is timing.json '.regions[] | select(.name == "given") | [.calls, .total_s]' '[4,11]'
# shellcheck disable=SC2016 # The reports' first line.
[[ $(grep -c '^$Id' once twice | xargs) == 'once:1 twice:3' ]] || fail "the print modes"
contains second $'\n  plain '

GPTL_ON_COLUMN=0 ./regions >out 2>err || fail "$(cat out err)"
grep -qE '^name +processes  threads        count ' timing.summary || fail "$(<timing.summary)"
grep -qE '^"given" +1        1 4.000000e.00   1.100000e.01    11.000 ' timing.summary || fail "$(<timing.summary)"

if has_yajl; then
    "$build/gptl" report -f json timing.summary >read.json
    json_is read.json '.regions[] | select(.name == "given") | [.calls, .total_s]' '[4,11]'
    CPU=1 GPTL_OUTPUT_DIR=. GPTL_UTR=gettimeofday ./regions >out 2>err || fail "$(cat out err)"
    contains timing.7 'routine was gettimeofday'
    for file in timing.7 timing.summary; do
        "$build/gptl" report -f json $file >read.json
        json_is read.json '[.regions[] | select(.name | test("^(given|a - )")) | [.name, .calls, .total_s]]' \
            '[["given",4,11],["a - 1 - \"b\"",2000000,2]]'
    done
    rm timing.*
    GPTL_SIGNALS=1 ./regions killed 2>err && fail "it was not killed"
    "$build/gptl" report -f json . >read.json
    json_is read.json '[.regions[] | [.name, .calls]]' '[["x:p",10],["a:p",30],["a:work",10]]'
fi
