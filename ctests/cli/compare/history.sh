#!/usr/bin/env bash
# gptl history, on old reports and on profiles.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"

# Times in milliseconds, with 1% of noise. From run 16 on "solve" is slower, and "check" is there
# from run 31. "output" drifts from run 11.
RANDOM=1
seconds() {
    printf '%d.%03d' $(($1 / 1000)) $(($1 % 1000))
}
for run in {1..40}; do
    for noisy in solve output idle; do
        printf -v $noisy %d $((1980 + RANDOM % 41))
    done
    # shellcheck disable=SC2154 # The loop above sets them.
    old_report "steady/$run" "total 1 $(seconds $((solve + output + idle)))" "  solve 1 $(seconds "$solve")"
    solve=$((solve + (run >= 16) * 600))
    output=$((output + (run >= 11) * (run - 10) * 15))
    check=()
    ((run < 31)) || check=('  check 1 0.3' '    sum 1 0.2')
    old_report "nightly/$run" "total 1 $(seconds $((solve + output + idle + (run >= 31) * 300)))" \
        "  solve 1 $(seconds $solve)" "  output 1 $(seconds $output)" "  idle 1 $(seconds "$idle")" "${check[@]}"
done
exits 0 history steady/*
contains out 'No change of 3% or more stands out in 40 run(s), from steady/1 to steady/40.'
LC_ALL=C exits 0 history nightly/*
[[ $(head -n 1 out) == '3 changes in 40 run(s), '* ]] || fail "$(<out)"
grep -qE '^solve < total stepped (29|30)\..% slower, from .* at nightly/16\.$' out || fail "$(<out)"
grep -qE '^output < total drifted 2.\..% slower, .* between nightly/(9|1[0-3]) and nightly/40\.$' out || fail "$(<out)"
contains out 'check < total appeared, with 300 ms, at nightly/31.'
grep -qE '^  check < total +- +300 ms {32}#{10}$' out || fail "$(<out)"
exits 0 history -f json --keep-order nightly/{40..1}
json_is out '[.verdict, (.rows[] | [.path, .kind, .relative_change < 0])]' \
    '["CHANGED",["total/solve","step",true],["total/output","drift",true],["total/check","gone",true]]'
exits 0 history -f json --flat -t 25% nightly/*
json_is out '[.rows[].path]' '["solve","check"]'
exits 0 history -f csv nightly/*
contains out $'path,run,facts,date,time_s,change\n"(whole run)","nightly/1",'
contains out $'\n"total/check","nightly/30",,,,\n"total/check","nightly/31",,,0.300000000,"new"\n'
exits 0 history -f markdown nightly/*
contains out '- check &lt; total appeared'
exits 0 history nightly/{14..18}
contains out 'It takes 6 runs'
refuses 'absent' history nightly/1 absent
refuses 'takes stored runs' history

# The names of these do not give their order.
for day in {10..21}; do
    jq --argjson day "$day" '.run += {date: "2030-01-\($day)T00:00:00Z", processor: (if $day < 17 then "A" else "B" end)}
        | .facts = [{rank: 0, key: "commit", value: "<c\($day)>"}]
        | if $day == 12 then .run.ranks_cut_short = 1 else . end
        | if $day >= 17 then (.paths[] | select(.name == "output").slowest.s) = 1 else . end' \
        "$sample" >"run$((day * 5 % 12)).json"
done
mkdir died
exits 0 history run*.json died
contains out 'output stepped 100.0% slower, from 500 ms to 1.00 s, at run1.json (commit=<c17>; 2030-01-17). That run also differs in the processor (A, then B).'
contains out 'Warning: run0.json was cut short, and is left out.'
contains out 'Warning: died holds no report, and is left out.'
refuses 'no history' history run0.json
exits 0 history --all -f html -o page.html run*.json
contains page.html '<li>output stepped 100.0% slower, from 500 ms to 1.00 s, at run1.json (commit=&#60;c17&#62;; '
contains page.html '<h2>MPI_Sendrecv &#60; halo</h2>'
lacks page.html '<c17>'
lacks page.html nan
