#!/usr/bin/env bash
# The command reads the reports of every generation of GPTL, compressed or not, and finds them in a
# folder under any name. The samples have each generation's headings and spacing.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"

# reads_as FILTER VALUE PATH...
reads_as() {
    exits 0 report -f json "${@:3}"
    json_is out "$1" "$2"
}

paths='[.paths[] | [.name, .parent, .calls, .total_s]]'
tree='[["whole run",null,1,12],["step 1",0,40,7.5]]'
flat='[["whole run",null,1,12],["step 1",null,40,7.5]]'

# table HEADINGS ROW...
table() {
    printf 'Stats for thread 0:\n'
    printf '%s\n' "$@"
}

table '             Called   Usr       sys       usr+sys   Wallclock max       min       Overhead  ' \
    '  whole run       1     9.000     1.000    10.000    12.000    12.000    12.000     0.000 ' \
    '    step 1       40     6.000     0.500     6.500     7.500     0.300     0.100     0.000 ' \
    'Overhead sum =     0.000 wallclock seconds' >no_recursion
table '             Called Recurse Wallclock max       min       % of whole run UTR Overhead  TOT_CYC  e6 / sec OH (cyc)' \
    '  whole run       1   -      12.000    12.000    12.000     100.00         0.000 2.40e+10  2000.00      100' \
    '    step 1       40     2     7.500     0.300     0.100      62.50         0.000 1.50e+10  2000.00     4000' \
    'Overhead sum          =     0.000 wallclock seconds' >several_words
table '             On  Called RecurseUsr       sys       usr+sys      Wallclock          max          min%_of_ whole' \
    '  whole run   -       1    -       9.000     1.000    10.000    12.000000    12.000000    12.000000     100.00' \
    '    step 1    -      40    -       6.000     0.500     6.500     7.500000     0.300000     0.100000      62.50' \
    '' 'threadid[0] = 0' >run_together
table '             Called  Recurse   Share      min      max     Wall' \
    '  whole run       1     -     100.00   12.000   12.000   12.000' \
    '    step 1       40     -      62.50    0.100    0.300    7.500' '' >other_order
for report in no_recursion several_words run_together other_order; do
    reads_as "$paths" "$tree" $report
    json_is out '.paths[1] | [.shortest_call_s, .longest_call_s]' '[0.1,0.3]'
done
reads_as '.paths[1] | [.cpu_user_s, .cpu_system_s]' '[6,0.5]' run_together
[[ ! -s err ]] || fail "a whole report gets a warning: $(<err)"

# Where the indentation does not show every parent, there is no tree rather than a wrong one.
table 'Name               Called       Wallclock    Percent of total  ' \
    '      whole run            1     12.000          100.000' \
    '           step 1         40      7.500           62.500' '' >ancestor
sed '4s/^    \(step 1\)/\1    /' no_recursion >unknown_depth
for report in ancestor unknown_depth; do
    reads_as "$paths" "$flat" $report
    contains out 'there is no tree'
done

table '             Called  Recurse Wallclock max       min       self_OH  parent_OH ' \
    '  whole run  NOT PRINTED: timer is currently ON' \
    '    step 1       40    -       7.500     0.300     0.100     0.000     0.000 ' '' >still_on
reads_as "$paths" '[["whole run",null,0,7.5],["step 1",0,40,7.5]]' still_on

# A table that was pasted is whole if something ends it, and may be indented.
sed 's/^/    /' several_words >pasted
reads_as "$paths" "$tree" pasted
contains err 'pasted: the report has no closing lines, so later threads may be missing'
contains out 'later threads may be missing'
head -n 4 several_words >short
refuses 'within a table: the file is cut short' report short
sed 's/7\.500/7,500/' no_recursion >comma
refuses 'comma, line 4, column 55: "7,500" should be seconds' report comma
sed 's/Called/Visits/' no_recursion >unknown
refuses 'with "Called" among them' report unknown

regions='[.run.ranks, (.regions[] | [.name, .calls, .total_s, .slowest.s, .slowest.rank])]'
printf '%s\n' '' '***** GLOBAL STATISTICS (     4 MPI TASKS) *****' '' \
    'name      processes  threads        count      walltotal   wallmax (proc   thrd  )   wallmin (proc   thrd  )' \
    '"step 1"          4        4 1.600000e+02   3.000000e+01     9.000 (     3      0)     6.000 (     0      0)' \
    '' >statistics
reads_as "$regions" '[4,["step 1",160,30,9,3]]' statistics
head -n -1 statistics >short
reads_as "$regions" '[4,["step 1",160,30,9,3]]' short
contains err 'rows may be missing'
sed 's/^name /name\xc2\xa0/' statistics >from_web
refuses 'from_web, line 4, column 5: no table is found, perhaps because of this no-break space' report from_web
printf '%s\n' 'name    count      wallmax (proc   thrd  )   wallmin (proc   thrd  ) TOT_CYCmax (proc   thrd  )' \
    'step 1       160     9.000 (     3      0)     6.000 (     0      0) 1.80e+10 (     2      0)' >extremes
reads_as "$regions" '[4,["step 1",160,36,9,3]]' extremes
contains out 'this summary has no means'
printf '%s\n' 'name      ncalls   wallmax (thred)   wallmin (thred)' \
    'step 1        80     9.000 (    1)     6.000 (    0)' >threads_only
reads_as "$regions + [.regions[0].slowest.thread]" '[1,["step 1",80,9,9,0],1]' threads_only
printf '%s\n' 'name      ncalls   walltim' 'step 1        40     7.500' >serial
reads_as "$regions" '[1,["step 1",40,7.5,7.5,0]]' serial
head -c -3 threads_only >short
refuses 'the file is cut short' report short

# Compressed files read as the plain ones do, and other packings are named.
gzip -k statistics
reads_as "$regions" '[4,["step 1",160,30,9,3]]' statistics.gz
reads_as "$regions" '[4,["step 1",160,30,9,3]]' - <statistics.gz
head -c -9 statistics.gz >short.gz
refuses 'short.gz: the compressed file is cut short' report short.gz
{ head -c -8 statistics.gz && printf 12345678; } >damaged.gz
refuses 'damaged.gz: the compressed file is damaged' report damaged.gz
tar czf run.tar.gz statistics
refuses 'is a tar archive' report run.tar.gz
mkdir stamped
cp "$sample" stamped/timing.json
cp "$here/samples/version1-matrix.csv" stamped/timing.matrix.csv
"$gptl" report -f html stamped | grep -o '"bytes":\[[^]]*' >expected || fail "the page has no matrix"
gzip -r stamped
"$gptl" report -f html stamped | grep -o '"bytes":\[[^]]*' | cmp - expected || fail "the compressed run differs"

# A folder's files are known by what they hold.
mkdir renamed
cp statistics.gz renamed/DycoreTime_stats.gz
cp "$gptl" renamed/model.exe
echo 'name of the case: count the tides' >renamed/README
for rank in 0 1 2; do gzip <run_together >renamed/DycoreTime.$rank.gz; done
reads_as "$regions" '[4,["step 1",160,30,9,3]]' renamed
cp run_together renamed/DycoreTime.3
gzip -k renamed/DycoreTime.3
reads_as '[.run.ranks, .paths[1].parent, .paths[1].total_s]' '[4,0,30]' renamed
exits 0 history renamed renamed
lacks out 'holds no report'
: >renamed/DycoreTime.3
refuses 'DycoreTime.3: the file is empty' report renamed
cp serial renamed/other
refuses 'are of different runs' report renamed
cp no_recursion renamed/timing.0
reads_as "$paths" "$tree" renamed

# Either full tree of Stint's counts a region's calls once, and the program's choice gets one note.
echo '#include <gptl.h>
int main(void) {
    GPTLsetoption(GPTLprint_method, GPTLfull_tree), GPTLsetoption(GPTLdopr_preamble, 0), GPTLinitialize();
    GPTLstartstop_val("io", 1), GPTLstart("step"), GPTLstartstop_val("io", 2), GPTLstop("step");
    return GPTLpr_file("tree") || GPTLpr_file("tree");
}' >trees.c
compile "$CC" trees.c trees
for method in '' full_tree full_tree_totals; do
    GPTL_PRINT_METHOD=$method ./trees 2>notes
    (($(grep -c full_tree_totals notes) == (${#method} == 0))) || fail "with \"$method\": $(<notes)"
    reads_as '.regions[] | select(.name == "io") | [.calls, .total_s]' '[2,3]' tree
done
