#!/usr/bin/env bash
# gptlprocess_namelist.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_program ftests/namelist_program Fortran

# apply TEXT STATUS: the text may have backslash escapes.
apply() {
    local status=0
    printf '%b' "$1" >settings
    "$build/ftests/namelist_program" settings >report 2>errors || status=$?
    [[ $status == "$2" ]] || fail "status $status, not $2, for: $1"$'\n'"$(<errors)"
}

for text in \
    "&gptlnl\n cpu = .true.\n depthlimit = 1\n print_method = 'full_tree'\n utr = 'placebo'\n/\n" \
    "\xef\xbb\xbf&GPTLNL\r\n CPU=T, ! why/not\r\n DepthLimit=1, Print_Method='FULL_TREE', utr=\"placebo\" /" \
    "! &gptlnl cpu=F /\n&gptlnl_old x=1 /\n&gptlnl cpu=T depthlimit=1 print_method='full_tree' utr='placebo'\n&end"; do
    apply "$text" 0
    contains report usr+sys
    contains report 'Print method was full_tree'
    contains report 'routine was placebo'
    lacks report inner
    [[ ! -s errors ]] || fail "$(<errors)"
done

# What a file leaves out keeps its default, and defaults that need PAPI may be spelt out.
apply "&gptlnl persec=T multiplex=F maxthreads=-1 dopr_collision=T overhead=F  /" 0
contains report 'routine was'
contains report 'Total collisions'
contains report inner
lacks report usr+sys
lacks report 'selfOH parentOH'
[[ ! -s errors ]] || fail "$(<errors)"

apply "&gptlnl eventlist=' thread_cpu_time','PAPI_NONSENSE' /" 0
if grep -q 'HAVE_PAPI was true' report; then
    contains report self:thread_cpu
    contains errors '"PAPI_NONSENSE"'
else
    [[ ! -s errors ]] || fail "$(<errors)"
fi

apply "&gptlnl tablesize=1 utr='sundial' percent=T /" 0
contains errors 'GPTL_TABLESIZE'
contains errors 'utr="sundial"'
contains report '%_of_'

apply "&gptlnl colour=T /" 3
contains errors 'from "settings"'
contains errors colour
apply "&other cpu=T /\n" 3
contains errors 'no such group'
apply "&gptlnl cpu=T\n" 3
contains errors 'closing slash'
if "$build/ftests/namelist_program" missing 2>errors; then
    fail "a missing file was read"
fi
contains errors '"missing"'
