#!/usr/bin/env bash
# Each folder includes only what the table in architecture.md lets it.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
quote='`'
checked=0
while IFS='|' read -r _ folder _ allowed _; do
    folder=${folder//[ $quote]/}
    while read -r header; do
        [[ ${header%/*} == "${folder#src/}" || $allowed == *"$quote$header$quote"* || $allowed == *"$quote${header%/*}$quote"* ]] ||
            fail "$folder includes $header"
        checked=$((checked + 1))
    done < <(sed -n '/"include\//d; s/^#include "\([a-z].*\/.*\)"/\1/p' "$source/$folder"/*.[ch] | sort -u)
done < <(grep -E "^\| $quote(src/[a-z/]*|cuda|fortran|e3sm)$quote" "$source/doc/architecture.md")
((checked > 100)) || fail "only $checked uses were found"
