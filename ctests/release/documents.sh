# shellcheck shell=bash
# Compiles and runs the manual's code against the installation in $prefix. A block whose first line names
# a file is saved as that. Shell blocks are run, but for those marked `sh build`, which build Stint itself,
# or `fragment`. manual.sh checks the `console` blocks.
mkdir blocks
awk -f "${source:?}/ctests/release/blocks.awk" "$source/README.md" "$source"/doc/*.md

export PATH=${prefix:?}/bin:$PATH PKG_CONFIG_PATH=$prefix/lib/pkgconfig
export LD_LIBRARY_PATH=$prefix/lib LIBRARY_PATH=$prefix/lib CPATH=$prefix/include
export PKG_CONFIG_ALLOW_SYSTEM_CFLAGS=1 # gfortran does not look in CPATH.
PYTHONPATH=$(echo "$prefix"/lib/python3*/site-packages)
export PYTHONPATH
mkdir files
for block in blocks/*.{c,cpp,cmake,fortran,python}; do
    name=$(head -n 1 "$block" | grep -oE '\w+\.(cpp|c|f90|txt|nml|py)\b') || fail "$block does not name its file"
    [[ ! -e files/$name ]] || fail "two blocks are $name"
    cp "$block" "files/$name"
done

mpirun() {
    on_ranks $(($2 < 4 ? $2 : 4)) "${@:3}"
}

mpicc() {
    command "$MPICC" "$@"
}

mpifort() {
    command "${MPICC/mpicc/mpif90}" "$@"
}

# What the pages take for granted.
cd files || exit
mpicc app.c -o app -lgptl
cc -fopenmp -c "$source/examples/heat_kernel.c"
mpifort -fopenmp "-I$prefix/include" "$source/examples/heat.f90" heat_kernel.o -o heat -lgptlf -lgptl
cp app model
for ranks in 1 2 4; do
    mpirun -n $ranks gptl run -q -o "on$((4 ** (ranks / 2 + 1)))" ./app
done
cp on16/timing.json .
mkdir -p run/timing old yesterday
jq '(.regions[], .paths[]) |= (.rank_sum_ns += "000" | (.slowest, .busiest).s *= 1000)' on64/timing.json >yesterday/timing.json
# shellcheck disable=SC2046 # The flags are several words.
mpicc "$source/ctests/release/users/climate.c" -o climate $(pkg-config --cflags --libs gptl-e3sm)
on_ranks 2 ./climate
tee run/timing/model_timing_stats old/model_timing_stats <timing.summary | gzip >e3sm_timing_stats.1234.gz
cd ..

for block in blocks/*.sh; do
    rm -rf work
    cp -r files work
    (
        cd work || exit
        trap 'echo "this failed: $BASH_COMMAND"; exit 1' ERR
        # shellcheck source=/dev/null
        . "../$block"
        wait
    ) >log 2>&1 </dev/null &
    wait $! || fail "$block: $(<log)"
done
for program in files/*.{c,cpp,f90}; do
    grep -qF "${program#files/}" blocks/*.{sh,cmake,console*} || fail "no block builds $program"
done
