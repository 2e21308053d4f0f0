#!/usr/bin/env bash
# The manual's links lead somewhere, and the output that it shows is what the commands print.
#
# In a `console` block, a line that begins with "$ " is a command, and the lines below it are its
# output. There a line "..." stands for any text, and spacing does not count. Such blocks read the
# profiles in doc/runs, which their mpirun commands once made. Blocks marked `console live` really
# run their jobs, so their times are not compared.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
pages=("$source"/{README,CONTRIBUTING}.md "$source"/doc/*.md)

anchors_of() {
    sed -n 's/^##* //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

for page in "${pages[@]}"; do
    while IFS='#' read -r file anchor; do
        target=${file:+${page%/*}/$file}
        [[ -e ${target:=$page} ]] || fail "$page links to $file, which is not there"
        [[ -z $anchor ]] || grep -qxF -- "$anchor" <(anchors_of "$target") || fail "$target has no heading $anchor, for $page"
    done < <(grep -oE '\]\([^):]+\)' "$page" | tr -d ']()')
    [[ $page == */README.md ]] || contains "$source/README.md" "(${page#"$source/"})"
done

need_yajl
export PATH=$build:$PATH
unset COLUMNS
mkdir blocks
awk -f "$source/ctests/release/blocks.awk" "${pages[@]}"

# plain KIND: copies text to one line, without what may differ in that kind of block.
plain() {
    local times=''
    [[ $1 != live ]] || times='s/[0-9.]+ [mun]?s\b/TIME/g'
    sed -E "$times" | tr -s ' \n' ' ' | sed 's/^ //; s/ $//'
}

# matches KIND: whether `printed` has the text of `shown`.
matches() {
    local pattern
    pattern=$(sed 's/[][\\*?()|]/\\&/g; s/^\.\.\.$/*/' shown | plain "$1" | sed -E 's/ ?(^| )\*( |$)/*/g')
    # shellcheck disable=SC2053 # It is a pattern.
    [[ $(plain "$1" <printed) == $pattern ]]
}

status=0
sets_status() {
    return $status
}

# check KIND COMMAND: runs it, and compares its output with `shown`.
check() {
    local deadline=$((SECONDS + 90))
    [[ $1 == live || $2 != mpirun* ]] || return 0
    while true; do
        set +e
        sets_status
        eval "$2" >printed 2>errors
        status=$?
        set -e
        ! matches "$1" || return 0
        # A reader would give the job time to get stuck.
        [[ $2 == 'gptl top'* && $SECONDS -lt $deadline ]] ||
            fail "\"$2\" prints:"$'\n'"$(cat printed errors)"$'\nand the manual shows:\n'"$(<shown)"
        sleep 0.3
    done
}

# replay KIND BLOCK
replay() {
    local line command=""
    while IFS= read -r -u 3 line; do
        if [[ $line == '$ '* ]]; then
            [[ -z $command ]] || check "$1" "$command"
            command=${line#'$ '}
            : >shown
        else
            printf '%s\n' "$line" >>shown
        fi
    done 3<"$2"
    check "$1" "$command"
}

for stored in "$source"/doc/runs/*.json.gz; do
    run=$(basename "$stored" .json.gz)
    mkdir "$run"
    gzip -dc "$stored" >"$run/timing.json"
done
cp unbalanced/timing.json .
for block in blocks/*.console; do
    replay stored "$block"
done

once_is_enough "the manual's job that hangs"
need_no_sanitizer "the manual's job is built without one"
need_shared_libraries
[[ -n ${MPIEXEC:-} ]] || skip "configure found no MPI launcher"
# shellcheck source=examples/launch.sh
. "$source/examples/launch.sh"
mkdir live tools
# These are scripts and not functions, since the page sends a signal to the launcher itself.
printf '#!/bin/sh\nPATH="%s" exec %s "$@"\n' "$PATH" "$MPICC" >tools/mpicc
printf '#!/bin/sh\nPATH="%s" exec timeout --foreground 120 %s "$@" >job.log 2>&1\n' "$PATH" "$MPIEXEC" >tools/mpirun
chmod +x tools/*
export PATH=$PWD/tools:$PATH OMPI_MCA_mpi_yield_when_idle=1
cd live
trap 'jobs -p | xargs -r kill || true; rm -rf "$scratch"' EXIT
cp ../blocks/hangs.md.*.c stuck.c
for block in ../blocks/*.'console live'; do
    replay live "$block"
done
