#!/usr/bin/env bash
# The command reads what the models' own forks have written.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"

# statistics RANKS SLOWEST
statistics() {
    cat <<END

***** GLOBAL STATISTICS (     $1 MPI TASKS) *****

\$Id: any revision \$
A note.

name       on  processes  threads        count      walltotal   wallmax (proc   thrd  )   wallmin (proc   thrd  )
"CPL:RUN"   -          2        2 2.000000e+00   2.000000e+01    $2.000 (     1      0)     8.000 (     0      0)
"a:x y"     -          2        4 8.000000e+06   4.000000e+00     1.500 (     0      1)     0.500 (     1      1)
"t_prf"     y          0        0 0.000000e+00   0.000000e+00     0.000 (     0      0)     0.000 (     0      0)

END
}

# process RANK SECONDS
process() {
    cat <<END

************ PROCESS      $1 (    1$1) ************

\$Id: any revision \$

Stats for thread 0:
               On  Called RecurseUsr       sys       usr+sys      Wallclock          max          min     UTR Overhead
  CPL:RUN       -       1    -       1.000     2.000     3.000    $2.000000    $2.000000    $2.000000         0.000000
*   a:x y       - 2.0e+06      5     0.000     0.000     0.000     1.000000     0.002000     0.000001         0.100000
  t_prf         y       0    -       0.000     0.000     0.000     0.000000     0.000000     0.000000         0.000000

Total calls  = 2000001

Thread mapping:
END
}

# reads_as FILTER VALUE PATH...
reads_as() {
    exits 0 report -f json "${@:3}"
    json_is out "$1" "$2"
}

mkdir run
statistics 2 12 >run/model_timing_stats
reads_as '[.run.ranks, (.regions[] | [.name, .calls, .total_s])]' \
    '[2,["CPL:RUN",2,20],["a:x y",8000000,4],["t_prf",0,0]]' run
exits 0 report run
contains out 'CPL:RUN takes 12.0 s on rank 1'

# The trees are used only when they are of every rank.
process 0 8 >run/model_timing.0
reads_as '[.paths[].parent]' '[null,null,null]' run
cat run/model_timing{_stats,.0} >timing_all
reads_as '[.paths[].parent]' '[null,null,null]' timing_all
process 1 12 | tee -a timing_all >run/model_timing.1
for all in run timing_all; do
    reads_as '[.run.ranks, (.paths[] | [.parent, .calls, .total_s])]' '[2,[null,2,20],[0,4000000,2],[null,0,0]]' $all
done

statistics 2 24 >slower
exits 0 diff run/model_timing_stats slower
contains out CPL:RUN
cp slower run/model_timing_stats.2
refuses 'are of different runs' report run
process 1 12 >>timing_all
refuses 'give each run a file of its own' report timing_all
for length in 60 250 290; do
    head -c $length slower >short
    refuses 'gptl: short, line ' report short
done
process 0 8 | head -n 9 >short
refuses 'cut short' report short
