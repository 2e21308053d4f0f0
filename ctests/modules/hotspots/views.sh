#!/usr/bin/env bash
# The views, the findings and the exports of a stored profile with samples, and of damaged ones.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
sample=$here/samples/version1-hotspots.json

exits 0 report --view hotspots -f csv "$sample"
[[ $(head -n 4 out) == 'path,function,library,source,samples,share,mean_s,caller,inlined_in
"MPI_Init_thru_Finalize/dynamics","flux","solver","/src/solver.cpp:6",90,0.417681082,0.445544550,"void model::advect<int>(int)","void model::advect<int>(int)"
"MPI_Init_thru_Finalize/dynamics","model::relax(int)","solver","/src/solver.cpp:8",58,0.269172253,0.287128710,"model::solve(int)",""
"MPI_Init_thru_Finalize/output","(blocked)","","/src/solver.cpp:15",38,0.176025798,0.187768463,"main",""' ]] ||
    fail "the view begins with $(head -n 4 out)"
exits 0 report --view hotspots "$sample"
has_row 287 ms model::relax solver.cpp:8 model::solve solver dynamics
has_row 33.4% model::solve
contains out 'There are 215 samples, 101 for each second'

# People see three levels of a path, of which the implicit root is none.
jq '.paths[2].parent = 1 | .paths[3].parent = 2 | .paths[4].parent = 3' "$sample" >deep.json
exits 0 report --view hotspots --threshold 0 deep.json
contains out ' dynamics/output/MPI_Barrier'
contains out ' .../MPI_Barrier/MPI_Finalize'

exits 0 report "$sample"
has_row '* flux at solver.cpp:6' 1.57 s 51.3%
contains out 'The hottest function is flux (most at solver.cpp:6), called from model::advect, under dynamics: 446 ms (42% of the samples).'
lacks out opal_progress
# An excluded row's samples go to its caller with its self time, and the findings count them once.
exits 0 report --exclude dynamics "$sample"
has_row '* flux at solver.cpp:6' 1.55 s 50.5%
contains out 'under dynamics: 446 ms (42% of the samples).'
for option in --flat --depth=2; do
    exits 0 report "$option" "$sample"
    lacks out '* flux'
done

exits 0 report --view hotspots -f folded "$sample"
contains out 'MPI_Init_thru_Finalize;dynamics;main;model::solve(int);model::relax(int) 574257420'
sampled_ns=$(awk '{ sum += $NF } END { printf "%.0f", sum }' out)
exits 0 report --view hotspots -f speedscope "$sample"
json_is out '.profiles[0].endValue' "$sampled_ns"
json_is out '[.shared.frames[].name | select(. == "flux")]' '["flux"]'
exits 0 report -f folded "$sample"
lacks out flux
refuses 'are for the formats text and csv' report --view hotspots -f hatchet "$sample"
refuses 'are for the formats text and csv' report --view hotspots --match flux -f folded "$sample"

# changed FILTER: the filter works on the samples of the region "dynamics".
changed() {
    jq "(.paths[] | select(.name == \"dynamics\").samples) |= ($1)" "$sample" >changed.json
}
changed '(.functions[] | select(.name == "flux").name) = "=x;\u001b[2J"'
for format in text csv folded; do
    exits 0 report --view hotspots -f $format changed.json
    lacks out $'\033'
done
contains out '=x\x3b'
changed '.frames[1].caller = 1'
refuses 'should be an earlier frame' report changed.json
changed '.frames[0].function = 99'
refuses 'is not in the list' report changed.json
changed '.frames[0].self_s = -1'
refuses 'self_s' report changed.json
