#!/usr/bin/env bash
# Built without the JSON library, gptl still runs programs, and its other commands say what they need.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
mkdir bin
if has_yajl; then
    cp "$build/ctests/cli/gptl_without_yajl" bin/gptl
else
    cp "$build/gptl" bin/gptl
fi
ln -s "$build/.libs" lib

for command in report top diff scale history; do
    status=0
    bin/gptl $command timing.json 2>errors || status=$?
    ((status == 2)) || fail "gptl $command gave $status"
    contains errors "gptl: $command needs the JSON library YAJL"
done

[[ -e lib/libgptl.so ]] || skip "this build has no shared libraries, which gptl run preloads"
need_no_sanitizer "its library cannot be preloaded into a plain program"
need_command jq
need_glibc "only that lets an instrumented program link with no hooks"
echo 'int main(void) { return 0; }' >empty.c
$CC -finstrument-functions -rdynamic empty.c -o empty
bin/gptl run --no-mpi -o results ./empty
json_is results/timing.json '[.regions[] | select(.name == "main") | .calls]' '[1]'
