#!/usr/bin/env bash
# Profiles and exports against their schemas.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_command jsonschema
schema=$source/doc/profile.schema.json
compile "$CC" "$here/subject.c" subject
GPTL_EVENTS=thread_cpu_time PROFILE=names.json ./subject names
old_report old 'total 1 10' '  physics 4 6'
exits 0 report -f json old -o old.json

instances=()
for profile in "$here"/samples/*.json names.json old.json; do
    instances+=(-i "$profile")
    unlisted=$(jq -c --slurpfile schema "$schema" '[.regions[], .paths[] | keys[]] - ["parent"]
        - ($schema[0]["$defs"].row.properties | keys)' "$profile")
    [[ $unlisted == '[]' ]] || fail "the schema lacks $unlisted"
done
jsonschema "${instances[@]}" "$schema"
jq 'del(.paths[0].mean_s)' "$sample" >wrong.json
! jsonschema -i wrong.json "$schema" 2>/dev/null || fail "the schema takes a row with no mean"

schema=$source/node_modules/speedscope/dist/release/file-format-schema.json
[[ -e $schema ]] || skip "speedscope's schema is not installed (npm ci)"
for profile in "$sample" names.json; do
    exits 0 report -f speedscope "$profile"
    jsonschema -i out "$schema"
done
