#!/usr/bin/env bash
# The include file: it works, and has the constants of gptl.h.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ftests/include_program Fortran

"$build/ftests/include_program"
contains timing.000000 '%_of_old'
contains timing.000000 $'\n    inner        3 '

cp "$source/ftests/include_program.f90" fixed_form.f
$FC -I"$build" -c fixed_form.f

constants() {
    grep -oE 'GPTL\w+ = [0-9]+' "$1" | grep -v GPTLnarrowprint
}
[[ $(constants "$build/gptl.inc" | wc -l) -ge 37 ]] || fail "constants have gone missing"
diff <(constants "$source/include/gptl.h") <(constants "$build/gptl.inc")
