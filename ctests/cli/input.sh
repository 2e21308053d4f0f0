#!/usr/bin/env bash
# Stored profiles open whole; other spellings read the same; broken files are named.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"

for stored in "$here"/samples/*.json; do
    exits 0 report -f json "$stored"
    diff <(jq -S . "$stored") <(jq -S . out) || fail "$stored is not read whole"
    for format in text csv folded speedscope hatchet html; do
        exits 0 report -f $format "$stored"
    done
done
exits 0 report "$sample"
contains out 'physics takes 9.00 s on rank 2 (node01), 5.00 s above the mean'
contains out 'MPI takes'

# A later release may store kinds of row that this one does not know.
"$gptl" report -f csv "$sample" >expected
for kind in later address; do
    jq --arg kind $kind '(.regions[], .paths[]).kind //= $kind' "$sample" >kinds.json
    contains kinds.json "\"kind\": \"$kind\""
    exits 0 report -f csv kinds.json
    cmp out expected || fail "a row of the kind $kind is not taken for a plain region"
done

old_report old 'total 1 10' '  physics 4 6'
for original in "$sample" old; do
    "$gptl" report -f csv "$original" >expected
    sed 's/$/\r/' "$original" >spelt.crlf
    { printf '\xef\xbb\xbf' && cat "$original"; } >spelt.bom
    { printf 'job 7 starts\n{ "nodes": 2 }\n' && cat "$original" && echo 'job 7 ends'; } >spelt.log
    [[ $original == old ]] || { jq -S . "$original" >spelt.sorted && jq -c '.later = [1]' "$original" >spelt.line; }
    for spelt in spelt.*; do
        exits 0 report -f csv - <"$spelt"
        cmp out expected || fail "$spelt of $original reads otherwise"
    done
    rm spelt.*
done

size=$(wc -c <"$sample")
for ((length = 1; length < size - 2; length += 97)); do
    head -c $length "$sample" >short.json
    refuses 'gptl: short.json, line ' report short.json
done
head -n 3 old >short.txt
refuses 'cut short' report short.txt

# What is not JSON is refused, even in a member that the reader does not know.
for wrong in 04 4. .4 +4 '4,,' '4 4' nul '[4,]' '"4'; do
    sed "s/\"calls\":4/\"calls\":4,\"later\":$wrong/" "$sample" >wrong.json
    refuses 'gptl: wrong.json, line ' report wrong.json
done

# A double would round this count and this time, of about 3,900 years.
sed 's/"calls":4,"total_s":[0-9.]*/"calls":18446744073709551615,"total_s":123456789012.000000001/' "$sample" >long.json
exits 0 report -f json long.json
contains out '"calls":18446744073709551615,"total_s":123456789012.000000001,'

# A later release's section is ignored, on the run and on rows.
jq '(., .regions[], .paths[]).later = {steps: [{name: "x"}], calls: "many"}' "$sample" >later.json
exits 0 report -f json later.json
diff <(jq -S . "$sample") <(jq -S . out) || fail "an unknown section changes the profile"

printf 'job 7 starts\n{\n"format": "stint-profile",\n"run": {"ranks": 1 ]}\n' >place.json
refuses 'place.json, line 4, column 20: this is not JSON' report place.json
sed 's/"name":"physics"/"name":"phy\\u0000sics"/' "$sample" >zero.json
refuses 'a string cannot hold' report zero.json

# changed FILTER MESSAGE
changed() {
    jq "$1" "$sample" >changed.json
    refuses "$2" report changed.json
    grep -qE '^gptl: changed.json, line [0-9]+' err || fail "no place in $(<err)"
}
changed '.format_version = 2' 'version is 2'
changed '.paths[1].parent = 5' parent
changed '.paths[1].calls = "many"' calls
changed '.paths[1].total_s = -1' total_s
changed '.paths[1].total_s = 1e300' total_s
changed '.paths[1].rank_sum_ns = "340282366920938463463374607431768211461"' 'under 2^128'
changed 'del(.regions[1].name)' name
# shellcheck disable=SC2016 # jq's variable.
changed '.later = (reduce range(50) as $i (0; [.]))' 32
changed '{traceEvents: []}' 'another kind of file'
: >empty && refuses 'empty: the file is empty' report empty
refuses "$gptl" report "$gptl"
mkdir nothing && refuses 'nothing: the folder has no' report nothing
