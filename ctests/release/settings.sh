#!/usr/bin/env bash
# The manual's settings are the code's, with the code's defaults, and its reference has every function.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
export LC_ALL=C

# The variable, then the first word of its default.
# shellcheck disable=SC2016 # Markdown's quotes.
sed -n 's/^|[^|]*| `\(GPTL_[A-Z0-9_]*\)` | `*\([a-z0-9_,]*\).*/\1 \2/p' "$source/doc/settings.md" | tr -d , >documented
"$build/ctests/release/list_settings" >table
cut -d ' ' -f 1 table | sort >known
cut -d ' ' -f 1 documented | sort | diff known - || fail "settings.md does not list the variables that the library knows"
# GPTL's derived events, in the catalogue, have names like those of variables.
grep -rhoE '"GPTL_[A-Z0-9_]+"[,)]' --include=\*.c --exclude=catalogue.c "$source/src" "$source/cuda"/*.c | tr -d '",)' |
    sort -u | comm -23 - known | grep -vxE 'GPTL_(RUN|DIR|HOME|INC|LIBS?|PATH|PREFIX|ROOT|VERSION)' >unknown || true
[[ ! -s unknown ]] || fail "the library reads $(<unknown), and does not list it"

checked=0
while read -r variable _ default; do
    # The default of NVTX_CAPTURE follows from other settings.
    [[ $default != - && $variable != GPTL_NVTX_CAPTURE ]] || continue
    grep -qx "$variable $default" documented || fail "the default of $variable is $default"
    checked=$((checked + 1))
done <table
((checked > 20)) || fail "only $checked defaults were found"

# Fortran fixes a group's entries when it is compiled. The list of events is no single setting.
sed -n '/^  namelist \/gptlnl\//,/[^&]$/p' "$source/fortran/namelist.f90" | grep -oE '[a-z_0-9]+' |
    grep -vxE 'namelist|gptlnl|eventlist' | sort >in_group
awk '$2 == "namelist" { print tolower(substr($1, 6)) }' table | sort | diff - in_group ||
    fail "the namelist does not have the entries that the table gives it"

while read -r function; do
    contains "$source/doc/reference.md" "\`$function("
    contains "$build/gptl.3" " $function("
done < <(sed -n 's/^\(int\|void\) \(GPTL[A-Za-z0-9_]*\)(.*/\2/p' "$source"/include/gptl{,mpi}.h)
