# shellcheck shell=bash
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_command jq

here=$source/ctests/modules/functions

need_libdw() {
    has_libdw || skip "this build has no libdw"
}

# instrument COMPILER ARGUMENT...: sources are found beside this file.
instrument() {
    local argument arguments=()
    for argument in "${@:2}"; do
        [[ -f $here/$argument ]] && arguments+=("$here/$argument") || arguments+=("$argument")
    done
    [[ "$*" == *-finstrument-* ]] || arguments+=(-finstrument-functions)
    has_libdw || arguments+=(-rdynamic)
    $1 -g -I"$source/include" "${arguments[@]}" "${link[@]}" -pthread
}

# Leaves a line "a/b/c CALLS" for each path of timing.json in the file `paths`.
list_paths() {
    # shellcheck disable=SC2016 # jq's variables.
    jq -r 'reduce .paths[] as $p ([]; . + [[(if $p.parent then .[$p.parent][0] + "/" else "" end) + $p.name, $p.calls]])
        | .[] | join(" ")' timing.json >paths
}

# run COMMAND...
run() {
    rm -f timing.*
    timeout 120 "$@" 2>messages || fail "$* failed: $(<messages)"
    list_paths
}

# paths_are LINE...
paths_are() {
    diff <(printf '%s\n' "$@" | sort) <(sort paths) || fail "the paths differ as shown"
}

has_path() {
    grep -qxF -- "$1" paths || fail "there is no path \"$1\" among:"$'\n'"$(head -n 40 paths)"
}

# build_named COMPILER [FLAG...]: makes `named`, which takes ./libone.so and ./libtwo.so.
build_named() {
    local flags=(-g -finstrument-functions -shared -fPIC "$here/library.c")
    $1 "${flags[@]}" -o liblinked.so
    $1 "${flags[@]}" -DOUTER=entry -DHIDDEN=first -o libone.so
    $1 "${flags[@]}" -DOUTER=entry -DHIDDEN=other -o libtwo.so
    instrument "$@" named.c other_file.c -o named -L. -llinked "-Wl,-rpath,$PWD" -ldl
}
