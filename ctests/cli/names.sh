#!/usr/bin/env bash
# Names stay text in every format.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
compile "$CC" "$here/subject.c" subject
PROFILE=names.json ./subject names

for command in 'report' 'report --callers' 'report -f csv' 'report -f folded' 'report -f html' \
    'report -f json' 'report -f speedscope' 'report -f hatchet' 'diff names.json'; do
    # shellcheck disable=SC2086 # Several words.
    exits 0 $command names.json
    lacks out $'\e'
    iconv -f UTF-8 -t UTF-8 out >/dev/null || fail "$command is not UTF-8"
done

exits 0 report -f json names.json
cmp out names.json || fail "the names changed"
exits 0 report -f csv names.json
[[ $(wc -l <out) == 13 ]] || fail "$(<out)"
contains out "\"'=cmd()\",\"'=cmd()\",1,"
contains out "\"say \"\"so\"\", 'twice'\","
exits 0 report -f folded names.json
[[ $(wc -l <out) == 12 ]] || fail "$(<out)"
lacks out ';'
contains out 'a\x3bb␣7 5000000000'
for format in speedscope hatchet; do
    exits 0 report -f $format names.json
    json_is out '[.. | .name? | strings | select(startswith("say"))]' "[\"say \\\"so\\\", 'twice'\"]"
done
