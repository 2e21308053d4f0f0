#!/usr/bin/env bash
# gptl run, without MPI.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_shared_libraries
compile "$CC" "$here/subject.c" subject

# What the program is given, and gives back.
# shellcheck disable=SC2016 # For the inner shell.
echo in | exits 7 run -q -- bash -c 'cat; printf "[%s]" "$@"; echo warned >&2; exit 7' - 'a b' '' --help
[[ $(<out) == $'in\n[a b][][--help]' && $(<err) == warned ]] || fail "the streams are $(cat out err)"
# shellcheck disable=SC2016
exits 143 run bash -c 'kill -TERM $$'
"$gptl" run -q bash -c 'trap "exit 9" USR1; touch ready; while :; do sleep 0.05; done' &
until [[ -e ready ]]; do sleep 0.05; done
kill -USR1 $!
status=0 && wait $! || status=$?
((status == 9)) || fail "the signal gave $status"
LD_PRELOAD=libdl.so.2 exits 0 run printenv LD_PRELOAD
contains out :libdl.so.2
exits 127 run ./absent
contains err 'cannot run ./absent'
exits 126 run "$here/subject.c"
refuses 'no program' run

only_region_is() {
    json_is "$1" '[.regions[].name]' "[\"$2\"]"
}

exits 0 run -o plain ./subject work
only_region_is plain/timing.json work
contains err 'Most self time: work 2.00 s'
[[ ! -s out && ! -e plain/timing.000000 ]] || fail "there is more than the merged profile"
exits 0 run -o plain ./subject again
only_region_is plain/timing.json again

exits 0 run -o script bash -c 'cd /; '"$PWD"'/subject first; '"$PWD"'/subject second; ls >/dev/null; true'
only_region_is script/timing.json first
only_region_is script/timing.pid-*.json second

# The pipe stays open until the child has gone.
for way in fork spawn; do
    "$gptl" run -o $way ./subject $way 2>&1 | cat >err
    only_region_is $way/timing.json $way
done
only_region_is spawn/timing.pid-*.json child

exits 0 run -o unmarked -e thread_cpu_time sleep 0.01
json_is unmarked/timing.json '[.regions[] | .total_s >= 0.01, (.metrics | keys)]' '[true,["thread_cpu_time"]]'

echo 'void leaf(void) {} int main(void) { leaf(); return 0; }' >hooked.c
$CC -rdynamic -finstrument-functions hooked.c -o hooked
exits 0 run -o functions ./hooked
json_is functions/timing.json '[.paths[].name]' '["main","leaf"]'
exits 0 run -o functions --exclude 'le*' ./hooked
only_region_is functions/timing.json main
exits 0 run -o functions --no-functions ./hooked
json_is functions/timing.json '[.regions[] | select(.kind == "function")]' '[]'
exits 0 run -o functions --no-functions --functions ./hooked
json_is functions/timing.json '[.paths[].name]' '["main","leaf"]'

mkdir -p 'moved here'/{bin,lib}
cp "$gptl" 'moved here/bin'
cp "$build"/.libs/libgptl.so.0 'moved here/lib'
gptl='moved here/bin/gptl'
exits 0 run -q cat /proc/self/maps
contains out 'moved here/lib/libgptl.so.0'
exits 125 run --mpi true
