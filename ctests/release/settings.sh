#!/usr/bin/env bash
# The manual's settings are the code's, with the code's defaults, and its reference has every function.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
export LC_ALL=C

# The variable, then the first word of its default.
# shellcheck disable=SC2016 # Markdown's quotes.
sed -n 's/^|[^|]*| `\(GPTL_[A-Z0-9_]*\)` | `*\([a-z0-9_,]*\).*/\1 \2/p' "$source/doc/settings.md" | tr -d , >documented
{
    grep -o '{"GPTL_[A-Z0-9_]*"' "$source/src/settings/options.c"
    sed -n '/text_variables\[\] =/,/};/p' "$source/src/settings/variables.c"
} | grep -oE 'GPTL_[A-Z0-9_]+' | sort >known
cut -d ' ' -f 1 documented | sort | diff known - || fail "settings.md does not list the variables that the library knows"
grep -rhoE '"GPTL_[A-Z0-9_]+"[,)]' --include=\*.c "$source/src" "$source/cuda"/*.c | tr -d '",)' |
    sort -u | comm -23 - known | grep -vxE 'GPTL_(DIR|HOME|INC|LIBS?|PATH|PREFIX|ROOT|VERSION)' >unknown || true
[[ ! -s unknown ]] || fail "the library reads $(<unknown), and does not list it"

checked=0
while read -r variable domain default; do
    case $domain:$default in
    a_switch:0) default=off ;;
    a_switch:1) default=on ;;
    *:0 | *:[A-Z]*) continue ;; # These take words to explain.
    esac
    grep -qx "$variable $default" documented || fail "the default of $variable is $default"
    checked=$((checked + 1))
done < <(sed -n 's/.*{"\(GPTL_[A-Z0-9_]*\)", &\([a-z_]*\), \([^,]*\),.*/\1 \2 \3/p' "$source/src/settings/options.c")
((checked > 20)) || fail "only $checked defaults were found"

while read -r function; do
    contains "$source/doc/reference.md" "\`$function("
    contains "$build/gptl.3" " $function("
done < <(sed -n 's/^\(int\|void\) \(GPTL[A-Za-z0-9_]*\)(.*/\2/p' "$source"/include/gptl{,mpi}.h)
