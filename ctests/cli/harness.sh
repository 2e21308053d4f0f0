# shellcheck shell=bash
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_yajl
need_command jq

export here=$source/ctests/cli
export sample=$here/samples/version1-ranks.json
export gptl=$build/gptl

# compile COMPILER SOURCE OUTPUT [FLAG...]
compile() {
    $1 -I"$source/include" "$2" -o "$3" "${@:4}" "${link[@]}" -pthread
}

# exits STATUS ARGUMENT...: leaves the command's streams in `out` and `err`.
exits() {
    local status=0
    timeout 120 "$gptl" "${@:2}" >out 2>err || status=$?
    ((status == $1)) || fail "gptl ${*:2} gave $status, not $1: $(cat out err | head -n 40)"
}

# refuses MESSAGE ARGUMENT...
refuses() {
    exits 2 "${@:2}"
    contains err "$1"
    [[ ! -s out ]] || fail "there is output beside the error"
}

# rows_are NAME...: the first word of each row of the table in `out`.
rows_are() {
    local got
    got=$(awk '/^[ !] region/ { on = 1; next } on && /^[ !] / { sub(/^!/, ""); printf "%s ", $1 }' out)
    [[ $got == "$* " ]] || fail "the rows are $got, not $*:"$'\n'"$(<out)"
}

# has_row WORD...: however they are spaced.
has_row() {
    tr -s ' ' <out >squeezed
    contains squeezed " $*"
}

# old_report FILE ROW...: in GPTL's layout. A row is "NAME CALLS SECONDS", indented by its depth.
old_report() {
    mkdir -p "$(dirname "$1")"
    {
        printf 'Stats for thread 0:\n%26s  Recurse     Wall      max      min\n' Called
        printf '%s\n' "${@:2}" | awk '{
            match($0, /^ *[^ ]+/)
            printf "  %-16s %7d     -    %8.3f    0.000    0.000\n", substr($0, 1, RLENGTH), $2, $3 }'
        printf 'Total calls  = 0\n\nTotal GPTL memory usage = 1 KB\n'
    } >"$1"
}
