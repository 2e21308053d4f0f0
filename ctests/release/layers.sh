#!/usr/bin/env bash
# The rules of doc/architecture.md on who may use whom, and on the size of a folder.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
cd "$source/src"
layers=(base settings format core symbols profile report io session modules api cli)
declare -A level
for i in "${!layers[@]}"; do
    level[${layers[i]}]=$i
done

faults=()
uses=$(grep -r --include='*.[ch]' '^#include "[a-z_]*/' . | sed 's|^\./||; s|:#include "| |; s|".*||')
while read -r file header; do
    from=${level[${file%%/*}]:?"$file is in no layer"}
    ((${level[${header%%/*}]:?"$header is in no layer"} <= from)) || faults+=("$file includes $header, which is above it")
done <<<"$uses"
(($(wc -l <<<"$uses") > 500)) || fail "too few uses were found"

cycles=$(awk '{ sub(/\/[^\/]*$/, "", $1); sub(/\/[^\/]*$/, "", $2); print }' <<<"$uses" | sort -u | tsort 2>&1 >/dev/null) ||
    faults+=("the folders have a cycle: $cycles")

mentions=$(grep -riE 'gpu|cuda|cupti|nvtx|papi' core) && faults+=("the core names a module: $mentions")

while read -r folder; do
    (($(find "$folder" -maxdepth 1 -type f ! -name '*.o' ! -name '*.lo' ! -name '.*' | wc -l) <= 45)) ||
        faults+=("$folder has over 45 files")
done < <(find . -type d ! -name '.*')

((${#faults[@]} == 0)) || fail "$(printf '\n%s' "${faults[@]}")"
