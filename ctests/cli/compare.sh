#!/usr/bin/env bash
# gptl diff and gptl scale.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"

old_report before 'total 1 10' '  solve 1 6' '  output 1 2' '  legacy 1 1.5' '  tiny 1 0.002'
old_report after 'total 1 10.1' '  solve 1 6.6' '  output 1 1' '  novel 1 2.4' '  tiny 1 0.004'
exits 0 diff before after
rows_are novel legacy output solve total tiny
has_row solve "<" total +600 ms slower +10.0% 6.00 s 6.60 s
has_row output "<" total -1.00 s faster -50.0%
has_row novel "<" total +2.40 s new
has_row legacy "<" total -1.50 s gone
exits 1 diff --fail-above 5% before after
contains out '! '
exits 0 diff --fail-above 11% before after
exits 1 diff --fail-above 11% --min-time 1ms before after
exits 0 diff --fail-above 5% --min-time 7s before after
exits 0 diff --fail-above 0% "$sample" "$sample"
refuses 'absent' diff --fail-above 5% before absent
refuses 'lots' diff --fail-above lots before after

old_report one/timing.0 'total 1 16' '  solve 1 12' '  halo 1 4'
for rank in 0 1; do old_report two/timing.$rank 'total 1 10' '  solve 1 6' '  halo 1 4'; done
for rank in 0 1 2 3; do old_report four/timing.$rank 'total 1 8' '  solve 1 3' '  halo 1 5'; done
exits 0 scale four one two
contains out 'First to stop scaling: halo, on 2 ranks, at 50% efficiency.'
has_row solve 12.0 s 6.00 s 2.00x 100% 3.00 s 4.00x 100%
has_row total 16.0 s 10.0 s 1.60x 80% 8.00 s 2.00x 50%
exits 0 scale --weak one four
has_row halo 4.00 s 5.00 s 0.80x 80%
old_report alone/timing.0 'total 1 12' '  solve 1 12'
exits 0 scale alone two
contains out 'First to stop scaling: halo, on 2 ranks, with no time in the smallest run.'
exits 2 scale one one

# Formats.
exits 1 diff --fail-above 5% -f csv -o changes.csv before after
contains changes.csv 'path,region,change_s,is,relative_change,before_s,after_s,calls_before,calls_after,noise_s,own_change_s,fails,wait_s_before,wait_s_after,blame_s_before,blame_s_after,thread_wait_s_before,thread_wait_s_after
"(whole run)","(whole run)",0.100000000,"slower",0.01,10.000000000,10.100000000,,,,,false'
contains changes.csv $'\n"total/solve","solve",0.600000000,"slower",0.1,6.000000000,6.600000000,1,1,,0.600000000,true,,,,,,\n'
exits 1 diff --fail-above 5% -f json before after
json_is out '[.verdict, (.rows[] | select(.fails).path), .summary[-2]]' \
    '["FAIL","total/solve","To blame: solve < total, by 600 ms."]'
old_report odd 'a|b_c*<i>@x 1 1'
old_report odder 'a|b_c*<i>@x 1 2'
exits 1 diff --fail-above 5% -f markdown odd odder
contains out '| **!** | a\|b_c\*&lt;i&gt;@&#8203;x | +1.00 s | slower | +100.0% |'
exits 0 scale -f csv one two four
contains out $'\n"halo","two",2,2,4.000000000,1,0.5,4.000000000,true\n'
exits 0 scale -f json --weak one two
json_is out '[.verdict, .rows[1].region, .rows[1].efficiency]' '["SCALES","(whole run)",1.6]'
exits 0 scale -f markdown one two
contains out '| | solve | 12.0 s | 6.00 s | 2.00x 100% |'

# New work fails with its parent, and several baselines give the noise.
old_report added 'total 1 11' '  solve 1 6' '  output 1 2' '  legacy 1 1.5' '  tiny 1 0.002' '  novel 1 1'
exits 1 diff --fail-above 5% before added
contains out '! novel < total'
contains out 'To blame: novel < total, by 1.00 s.'
old_report renamed 'total 1 11' '  solver 1 6' '  output 1 3' '  legacy 1 1.5'
exits 1 diff --fail-above 5% -f json before renamed
json_is out '[.rows[] | select(.fails).region]' '["(whole run)","total","output"]'
for seconds in 9 10 11 12 14; do old_report "took$seconds" "total 1 $seconds"; done
exits 0 diff --fail-above 5% took9 took10 took11 took12
has_row total +2.00 s noise +20.0% 10.0 s 12.0 s 1 1 3.46 s
exits 1 diff --fail-above 5% took9 took10 took11 took14

# ranks_report FOLDER SECONDS-OF-RANK-0 SECONDS-OF-RANK-1 SECONDS-OF-TRANSFER
ranks_report() {
    local rank longest=$(($2 > $3 ? $2 : $3)) work=("$2" "$3")
    for rank in 0 1; do
        old_report "$1/timing.$rank" "total 1 $((longest + $4))" "  solve 1 ${work[rank]}" \
            "  halo 1 $((longest - work[rank] + $4))" "    MPI_Wait 1 $((longest - work[rank] + $4))"
    done
}
ranks_report even 10 10 1
ranks_report late 10 14 1
ranks_report early 5 10 1
ranks_report congested 10 10 4
exits 1 diff --fail-above 5% -f json even late
json_is out '[.rows[] | select(.fails).region]' '["(whole run)","total","solve"]'
json_is out '.summary[-2]' '"To blame: solve < total, by 4.00 s, most on rank 1."'
exits 0 diff --fail-above 5% even early
has_row MPI_Wait "<" halo "<" total +5.00 s waiting
exits 1 diff --fail-above 5% -f json even congested
json_is out '[.rows[] | select(.fails).region]' '["(whole run)","MPI_Wait"]'
# Added work brings its own jitter, and does not lift the wait for it over --min-time.
ranks_report brief 1 1 1
ranks_report very_late 1 500 2
ranks_report late_and_congested 1 500 9
exits 1 diff --fail-above 5% -f json brief very_late
json_is out '.rows[] | select(.region == "MPI_Wait") | [.is, .fails, .own_change_s, .noise_s]' '["waiting",false,1,5.01]'
exits 1 diff --fail-above 5% --min-time 9s -f json brief late_and_congested
json_is out '.rows[] | select(.region == "MPI_Wait") | [.fails, .own_change_s]' '[true,8]'
exits 1 diff --fail-above 5% --min-time 10s -f json brief late_and_congested
json_is out '.rows[] | select(.region == "MPI_Wait") | [.is, .fails]' '["waiting",false]'
old_report single/timing.0 'total 1 20' '  solve 1 20'
ranks_report lopsided 1 19 0
exits 0 scale single lopsided
contains out 'First to stop scaling: solve, on 2 ranks, at 53% efficiency.'
exits 0 scale single congested
contains out 'First to stop scaling: MPI_Wait, on 2 ranks'

# changed FILE FILTER [PROFILE]
changed() {
    jq "$2" "${3:-$sample}" >"$1"
}
changed killed '.run.ranks_cut_short = 1'
changed partial '.run.missing_ranks = 2'
changed larger '.run.ranks = 8'
changed aborted '(.paths[] | select(.name == "physics")).open = 1'
changed shorter '.steps |= (.count = 3 | .width = 1 | .bins |= .[:2] | del(.slowest))' "$here/samples/version1-steps.json"
cp "$sample" timing.snapshot.000000.json
for unfit in 'timing.snapshot.000000.json:had not ended' 'killed:was cut short' 'partial:lacks 2 of its 6 ranks'; do
    exits 1 diff --fail-above 5% --allow-different "$sample" "${unfit%:*}"
    contains out "FAIL: the new run ${unfit#*:}."
    lacks out PASS
    refuses "${unfit#*:}, so it cannot be a baseline" diff --fail-above 5% "${unfit%:*}" "$sample"
    refuses "${unfit#*:}" scale "${unfit%:*}" larger
done
exits 0 diff --fail-above 5% killed "$sample" "$sample"
contains out 'Warning: killed was cut short, and is left out.'
exits 1 diff --fail-above 5% "$sample" larger
contains out 'FAIL: the runs differ in the number of ranks (4, then 8)'
exits 0 diff --fail-above 5% --allow-different -f csv "$sample" larger
contains err 'the number of ranks (4, then 8)'
exits 1 diff --fail-above 5% "$sample" aborted
contains out 'FAIL: the new run ended within physics'
exits 1 diff --fail-above 5% "$here/samples/version1-steps.json" shorter
contains out 'FAIL: the runs differ in the number of steps'

# Threads count as ranks do.
changed threaded '.run.OMP_NUM_THREADS = "2" | .run.command += " 2"'
exits 0 scale threaded "$sample"
contains out 'First to stop scaling: physics, on 4 ranks x 2 threads, at 50% efficiency.'
contains out 'give --weak'
exits 0 scale --weak threaded "$sample"
contains out 'No work with over 2% of the time falls below 70% efficiency.'
lacks out Warning

# An estimate fails beyond its error, unless rare long calls may have gone untimed before.
changed estimated '.paths[0].slowest.s = 1 | .paths[1] += {hooks_s: 0, longest_call_s: 1e-6}' "$here/samples/version1-functions.json"
changed near '.paths[1].slowest.s += 0.002' estimated
changed far '.paths[1].slowest.s += 0.0029' estimated
changed flushing '.paths[1].longest_call_s = 0.001' far
exits 0 diff --fail-above 5% estimated near
exits 1 diff --fail-above 5% estimated far
exits 0 diff --fail-above 5% estimated flushing
