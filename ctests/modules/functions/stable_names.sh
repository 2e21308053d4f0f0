#!/usr/bin/env bash
# A function keeps its name through edits and in another checkout, and apart from its namesakes.
# shellcheck source=ctests/modules/functions/harness.sh
. "${srcdir:?}/ctests/modules/functions/harness.sh"
need_libdw
need_command gcc
need_no_sanitizer "gcc would have to link it"

clones=
[[ $(uname -m) != x86_64 ]] || clones='__attribute__((target_clones("avx2", "default")))'

# check_out FOLDER TEXT-BEFORE-EACH-FILE
check_out() {
    mkdir -p "$1/air" "$1/sea"
    for part in . air sea; do
        printf '%b' "$2" "static void helper(void) {}\nvoid in_${part/./top}(void) { helper(); }\n" >"$1/$part/io.c"
    done
    printf '%b' "$2" "void in_top(void), in_air(void), in_sea(void);
        $clones void smooth(void) {}
        void first(void) { void inner(void) {} inner(); }
        void second(void) { void inner(void) {} inner(); }
        void kernel(void) {
        #pragma omp parallel num_threads(1)
            smooth();
        }
        int main(void) { in_top(); in_air(); in_sea(); first(); second(); kernel(); }\n" >"$1/main.c"
}

are_named() {
    run "$1/app"
    paths_are 'main 1' 'main/in_top 1' 'main/in_top/helper@io.c 1' 'main/in_air 1' 'main/in_air/helper@air/io.c 1' \
        'main/in_sea 1' 'main/in_sea/helper@sea/io.c 1' 'main/first 1' 'main/first/inner@main.c#1 1' \
        'main/second 1' 'main/second/inner@main.c#2 1' 'main/kernel 1' 'main/kernel/smooth 1'
}

check_out one ''
(cd one && instrument gcc -O2 -fopenmp main.c io.c air/io.c sea/io.c -o app)
are_named one
check_out elsewhere/two '\n\nstatic int unused;\n'
instrument gcc -O0 -fopenmp -no-pie "$PWD"/elsewhere/two/{sea/io,air/io,io,main}.c -o elsewhere/two/app
are_named elsewhere/two

# Older profiles marked these with a whole path and a line. Each path is one row of the comparison.
if has_yajl; then
    # shellcheck disable=SC2016 # jq's variables.
    jq '(.regions | map(select(.name | test("@|kernel")) | {(.name): ((.name | sub("@.*"; "")) + "@" + .source)}) | add) as $old
        | (.regions[].name, .paths[].name) |= ($old[.] // .)' timing.json >old.json
    contains old.json 'kernel@/'
    "$build/gptl" diff -f csv old.json timing.json >old.csv
    "$build/gptl" diff -f csv timing.json timing.json >same.csv
    contains old.csv helper@sea/io.c
    diff old.csv same.csv || fail "the old names do not line up"
fi

(cd one && instrument gcc -g0 -O2 -fopenmp main.c io.c air/io.c sea/io.c -o app)
run one/app
has_path 'main/in_sea/helper@app#3 1'
has_path 'main/kernel/smooth 1'
