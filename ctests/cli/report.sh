#!/usr/bin/env bash
# Views and exports, on figures that are known.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"

old_report run/timing.000000 'total 1 10' '  physics 4 6' '    rain 8 1' '    sun 8 4.5' '  halo 400 3'
old_report run/timing.000001 'total 1 10' '  physics 4 8' '    rain 8 3' '    sun 8 4.5' '  halo 400 1.5'

exits 0 report run
rows_are total physics sun rain halo
has_row physics 7.00 s 70.0% 500 ms 8 8.00 s 1 6.00 s
contains out 'Most self time: sun 4.50 s (45%), halo 2.25 s'
contains out 'rain takes 3.00 s on rank 1, 1.00 s above the mean'
lacks out $'\e'
exits 0 report run --view findings -f csv
[[ $(<out) == 'kind,region,function,rank,host,seconds,text'$'\n''"imbalance","rain",,1,,1,"The work is uneven: '* ]] || fail "$(<out)"
exits 0 report run --view findings && contains out 'uneven: rain' && lacks out 'Most self'
refuses 'one of tree, flat, callers, findings' report run --view finding
refuses 'not for the view findings' report run --view findings --depth 2
exits 0 report run --flat && rows_are sun halo rain total physics
exits 0 report run --callers --match rain && rows_are rain physics
exits 0 report run --sort name && rows_are total halo physics rain sun
exits 0 report run --sort calls && rows_are total halo physics rain sun
exits 0 report run --depth 2 && rows_are total physics halo
exits 0 report run --threshold 21% && rows_are total physics sun halo
exits 0 report run --match 'r?in' && rows_are total physics rain

exits 0 report run -f csv
contains out 'path,region,calls,bytes_sent,bytes_received,mean_s,min_s,max_s,max_rank,'
contains out '"total/physics/rain","rain",16,0,0,2,1,3,1,'
[[ $(awk -F, '{ print $(NF - 3) }' out | paste -s -d ' ') == 'parent  0 1 1 0' ]] || fail "$(<out)"
exits 0 report run -f csv --sort name --threshold 21%
[[ $(awk -F, '{ print $(NF - 3) }' out | paste -s -d ' ') == 'parent  0 0 2' ]] || fail "$(<out)"

exits 0 report run --exclude 'phys*' -x halo && rows_are total sun rain
has_row total 10.0 s 100.0% 3.50 s
lacks out halo
exits 0 report run --exclude sun,rain --flat && rows_are physics halo total
exits 0 report run --exclude total,physics --callers --match rain && rows_are rain '(top'
exits 0 report --exclude '*deep_copy*' "$here/samples/version1-kokkos.json"
has_row step 289 us 93.6% 38.2 us 20 16.0 kB
exits 0 report run --exclude ain && contains err '"ain" matches no name'

old_report coupled/timing.000000 'total 1 10' '  air 4 9'
old_report coupled/timing.000001 'total 1 10' '  sea 4 9'
exits 0 report coupled
has_row air 9.00 s 45.0% 9.00 s 4 1/2
lacks out imbalance

exits 0 report run -f folded
contains out $'\ntotal;physics;sun 9000000000\n'
[[ $(awk '{ sum += $NF } END { print sum / 1e9 }' out) == 20 ]] || fail "the stacks do not add up"
exits 0 report run -f speedscope
json_is out '.profiles[0] | (.endValue - .startValue) / 1e9' 20
exits 0 report run -f hatchet -o tree.json
json_is tree.json '.[0].children[0] | [.frame.name, .metrics["time (inc)"], .metrics.time]' '["physics",14,1]'

refuses 'pdf' report run -f pdf
refuses '--colour' report run --colour
refuses 'many' report run --depth many
refuses 'absent/out' report run -o absent/out
refuses 'profile' profile
status=0 && "$gptl" report run >/dev/full 2>err || status=$?
((status == 2)) || fail "a full disk gave $status"

need_command script
old_report long "$(printf 'x%.0s' {1..150}) 1 1"
TERM=xterm NO_COLOR='' COLUMNS=60 script -qec "'$gptl' report long" /dev/null >out
contains out $'\e['
[[ $(sed 's/\x1b\[[0-9;]*m//g' out | grep -E '^  (region|xx).*(calls|100.0%)' | tr -d '\r' | wc -L) -le 60 ]] || fail "$(<out)"
contains out 100.0%
TERM=xterm NO_COLOR=1 script -qec "'$gptl' report run" /dev/null >out
lacks out $'\e'
