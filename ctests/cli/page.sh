#!/usr/bin/env bash
# The HTML report, in Chromium.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
compile "$CC" "$here/subject.c" subject
PROFILE=names.json ./subject names

mkdir ranks
cp "$sample" ranks/timing.mpi.json
cp "$here/samples/version1-matrix.csv" ranks/timing.matrix.csv
exits 0 report -f html -o ranks.html ranks/timing.mpi.json
exits 0 report -f html -o names.html names.json
need_browser
mkdir wide
jq '.run.ranks = 129' "$sample" >wide/timing.json
printf '%s\n' source,destination,messages,bytes 128,0,1,400 >wide/timing.matrix.csv
exits 0 report -f html -o wide.html wide/timing.json
PROFILE=many.json ./subject many 100000
exits 0 report -f html -o many.html many.json
old_report views/timing.000000 'total 1 7' '  setup 1 3.5' '    io 1 2' '  solve 2 3.5'
old_report views/timing.000001 'total 1 10' '  setup 1 1' '  solve 2 9' '    io 4 8'
levels=()
for level in {0..59}; do
    levels+=("$(printf "%$((2 * level))s")level_$level 1 $((100 - level))")
done
old_report deep "${levels[@]}"
exits 0 report -f html -o views.html views
exits 0 report -f html -o deep.html deep
exits 0 report -f html -o diagnosis.html "$here/samples/version1-diagnosis.json"
printf '%s\n' 'Total ranks in communicator=2' \
    'name    ncalls nranks mean_time  std_dev   wallmax (rank  thread)   wallmin (rank  thread)' \
    'total        2      2    10.000    0.000    10.000 (     0     0)    10.000 (     0     0)' \
    'physics      8      2     7.000    1.414     8.000 (     1     0)     6.000 (     0     0)' >summary.txt
exits 0 report -f html -o summary.html summary.txt
timeout 200 node "$here/page.cjs" "$(command -v chromium)" views deep diagnosis summary ranks wide names many
