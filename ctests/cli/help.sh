#!/usr/bin/env bash
# The manual page and the completion know every option.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
sed 's/\\-/-/g' "$source/src/cli/gptl.1" >manual
for command in run report top diff scale history; do
    exits 0 $command --help
    while read -r option; do
        contains manual "$option"
    done < <(grep -oE -- '--[a-z-]+' out)
done

# shellcheck source=src/cli/gptl.bash
. "$source/src/cli/gptl.bash"
# completes EXPECTED WORD...
completes() {
    COMP_WORDS=("$gptl" "${@:2}")
    COMP_CWORD=$(($# - 1))
    _gptl
    [[ ${COMPREPLY[*]} == "$1" ]] || fail "${*:2} completes to ${COMPREPLY[*]}"
}
completes 'run report' r
completes --fail-above diff --fa
completes 'hatchet html' report --format h
