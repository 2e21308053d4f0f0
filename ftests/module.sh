#!/usr/bin/env bash
# Module gptl.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ftests/module_program Fortran
need_command jq

"$build/ftests/module_program" >output || fail "$(<output)"
contains output 'GPTLprint_memusage: here rss='
contains timing.000007 $'\n  two words '
contains padded.txt $'\n  two words '
json_is profile.json '.facts' '[{"rank":0,"key":"grid","value":"ne30"}]'
