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
timeout 200 node "$here/page.cjs" "$(command -v chromium)" ranks wide names many
