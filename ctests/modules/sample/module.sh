#!/usr/bin/env bash
# A module adds a setting, a kind, a section and a column with its own folder and one row of the list.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_yajl
need_command jq
need_shared_libraries
once_is_enough "this test"
need_no_sanitizer "this one builds a library of its own"

cp -R "$source/src" .
chmod -R u+w src
mkdir src/modules/sample bin lib
cp "$source/ctests/modules/sample"/*.c src/modules/sample
echo 'MODULE(sample)' >>src/modules/list.h

# objects LIST...: compiles their files, and prints the objects' names.
objects() {
    local file
    for file in $(src/list-sources "$@" | grep '\.c$'); do
        echo "$file -o ${file%.c}.o"
    done | xargs -P 2 -L 1 "${compile[@]}"
    src/list-sources "$@" | sed -n 's/\.c$/.o/p'
}
read -ra compile <<<"$CC -c -fPIC -w -include $build/config.h -I$source/include -Isrc"
"${compile[@]}" src/modules/sample/*.c "$build/page.c"
mapfile -t shared < <(objects shared counter no_libdw no_mpi)
mapfile -t library < <(objects library no_papi)
mapfile -t command < <(objects command verdict)
$CC -shared description.o prelude.o "${shared[@]}" "${library[@]}" -o lib/libgptl.so.0 -Wl,-soname,libgptl.so.0 -pthread -ldl
ar qcs shared.a "${shared[@]}"
$CC description.o page.o "${command[@]}" shared.a -o bin/gptl -lyajl -lz -lm -pthread -ldl

echo '#include <gptl.h>
int main(void) { return GPTLinitialize() || GPTLstartstop_val("work", 1); }' >program.c
$CC -I"$source/include" program.c lib/libgptl.so.0 -o program
gptl=$PWD/bin/gptl

"$gptl" run --help >help
grep -qE -- '--prelude SECONDS +add the time before the run' help || fail "$(<help)"
GPTL_PRELUD=1 "$gptl" run -q -o plain ./program 2>errors
contains errors GPTL_PRELUDE
lacks plain/timing.json prelude

for rank in 0 1; do
    PMI_RANK=$rank PMI_SIZE=2 "$gptl" run -q --prelude $((3 + 4 * rank)) -o job ./program
done
"$gptl" report -f json -o merged.json job/timing.00000[01].json
json_is merged.json '[.paths[] | [.name, .kind, .total_s, .prelude_threads]]' \
    '[["before the run","prelude",10,2],["work",null,2,null]]'
"$gptl" report merged.json >text
grep -qE 'had one$' text || fail "$(<text)"
grep -qE '^ *before the run .* 2$' text || fail "$(<text)"
"$gptl" report -f csv --sort preludes merged.json | tr -d '\r' | sed 's/,.*,/ /' >rows
[[ $(<rows) == $'path preludes\n"before the run" 2\n"work" ' ]] || fail "$(<rows)"
"$gptl" report -f hatchet merged.json >tree.json
json_is tree.json '[.. | .preludes? // empty]' '[2]'
"$gptl" report -f html merged.json >page.html
contains page.html 'had one'
"$gptl" diff merged.json merged.json -f csv >changes
contains changes preludes

# A build without the module takes the row for a plain region.
"$build/gptl" report -f json merged.json >read.json
json_is read.json '.paths[0] | [.kind, .total_s, .prelude_threads]' '[null,10,null]'
