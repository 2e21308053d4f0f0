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
