#!/usr/bin/env bash
# A serial program on the real shared library.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_command jq

GPTL_VERBOSE=1 "$build/ctests/api/serial_program" 'two words' >output
lacks output libgomp
if ! has_wrappers_in_libgptl; then
    lacks output libmpi
    lacks output libgfortran
fi
contains output 'GPTL: writing timing.000000'
contains output 'GPTLprint_memusage: tag rss='
contains output 'GPTLprint_rusage: tag usr='
json_is timing.json '[.regions[].name]' '["nap","given","odd \"\\\n�</script>"]'
json_is timing.json '.regions[0].total_s > 0' true
json_is timing.json '[.format_version, .run.ranks, .run.threads, .hosts[0].host]' "[1,1,1,\"$(uname -n)\"]"
json_is timing.json '.run.date | fromdate > 0' true
json_is timing.json '.run.library_version | test("^[0-9.]+$")' true
if grep -q 'STINT_USE_PROC 1' "$build/config.h"; then
    json_is timing.json ".run.command | endswith(\"serial_program 'two words'\")" true
fi

GPTL_OUTPUT=x GPTL_VERBOS=1 gptl_cpu=1 GPTL_ROOT=/opt "$build/ctests/api/serial_program" >/dev/null 2>messages
contains messages 'GPTL_OUTPUT is no setting, and is ignored; the nearest is GPTL_OUTPUT_DIR'
contains messages 'GPTL_VERBOS is no setting, and is ignored; the nearest is GPTL_VERBOSE'
contains messages 'the nearest is GPTL_CPU'
lacks messages GPTL_ROOT
