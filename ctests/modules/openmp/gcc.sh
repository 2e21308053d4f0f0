#!/usr/bin/env bash
# GCC's runtime, however it and the library come into the process.
# shellcheck source=ctests/modules/openmp/harness.sh
. "${srcdir:?}/ctests/modules/openmp/harness.sh"
need_command gcc
gcc -c -O2 -g -fPIC -fopenmp -I"$source/include" "$here/constructs.c"
gcc -fopenmp constructs.o -o plain
./plain >bare
contains bare 'cancellation 0'

behaves "$build/gptl" run ./plain
is_measured timing.json
if has_libdw; then
    "$build/gptl" report --view sites -f csv | tr -d '"' >listed
    line=$(grep -n 'omp parallel sections' "$here/constructs.c" | cut -d: -f1)
    grep -q "^sections,omp parallel,sections,[^,]*constructs.c:$line," listed || fail "the sites are $(<listed)"

    # A wait at the barrier has the program's line, although the library's frames lie below it.
    printf '%s\n' '#include <omp.h>' '#include <unistd.h>' 'int main(void) {' '#pragma omp parallel' \
        'if (omp_get_thread_num()) sleep(1); }' >waits.c
    gcc -g -fopenmp waits.c -o waits
    OMP_WAIT_POLICY=passive "$build/gptl" run -q -o waited ./waits
    "$build/gptl" report --view hotspots -f csv waited >spots
    ! grep '"(blocked)","","[^"]*gomp' spots || fail "a wait has a line of the library's"
fi

behaves "$build/gptl" run --no-openmp ./plain
json_is timing.json '[.openmp, any(.paths[]; .name == "item" and .parent == null)]' '[null,true]'

# The library before the runtime, and after it.
gcc -fopenmp constructs.o -o linked -Wl,--no-as-needed "${link[@]}"
gcc constructs.o -o behind -Wl,--no-as-needed -lgomp "${link[@]}" -Wl,-z,now
for program in linked behind; do
    behaves ./$program
    is_measured own.json
    [[ ! -s errors ]] || fail "$program says: $(<errors)"
done
# A thread's own report begins with what that thread started.
sed -n '/^Stats for thread 1/,/^$/p' timing.000000 >worker
contains worker $'\n  item '
lacks worker loops
lacks timing.000000 anchor

archive=$(gcc -print-file-name=libgomp.a)
if [[ -e $archive ]]; then
    gcc constructs.o -o with_archive -Wl,--no-as-needed "${link[@]}" "$archive" -pthread -ldl
    behaves ./with_archive
fi
if [[ -e $build/.libs/libgptl.a ]]; then
    static=("-Wl,-u,GPTLinitialize,-u,GPTLstart,-u,GPTLpr" "$build/.libs/libgptl.a" -pthread -ldl -lm)
    gcc -fopenmp constructs.o -o holds_library "${static[@]}"
    behaves ./holds_library
    is_measured own.json
    behaves "$build/gptl" run ./holds_library
    is_measured own.json
    if [[ -e $archive ]]; then
        gcc -static -fopenmp constructs.o -o all_static "${static[@]}" 2>/dev/null
        behaves ./all_static
    fi
fi

# Two extensions, of which the second has a private copy of the runtime, as Python's wheels have.
gcc -shared -fopenmp constructs.o -o first.so
LC_ALL=C sed 's/libgomp\.so\.1/libgomq.so.1/g' "$(gcc -print-file-name=libgomp.so.1)" >libgomq.so.1
gcc -shared constructs.o -o second.so ./libgomq.so.1 "-Wl,-rpath,$PWD"
gcc "$here/plugin_host.c" -o host -ldl
./host ./first.so ./second.so >bare
for loading in './first.so ./second.so' './second.so global ./first.so' './first.so close ./second.so'; do
    # shellcheck disable=SC2086 # It is a list of words.
    behaves "$build/gptl" run ./host $loading
    is_measured timing.json 2
done
