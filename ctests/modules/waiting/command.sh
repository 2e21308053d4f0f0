#!/usr/bin/env bash
# How the command shows the waiting of a stored profile, and that of a profile without any.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
stored=$here/samples/version1-waiting.json

# The function `noise` has more blame than is needed to be named, but no more than twice its error.
exits 0 report "$stored"
contains out 'The ranks wait a mean of 600 ms (25% of the run), give or take 10.0 ms, for whichever rank is slowest'
contains out 'than the mean in relax, within guilty. '
has_row Load balance 100%
has_row Serialisation 75%
has_row Transfer 100%
contains out 'The ranks wait a mean of 600 ms for each other, give or take 20.0 ms; 0% of that is unattributed.'
has_row guilty 208 ms 8.6% 208 ms 32 208 ms 0 208 ms - - - - 600 ms
exits 0 report --view findings -f csv "$stored"
contains out $'\n"imbalance","guilty","relax(double*, int)",,,0.600000000,'
exits 0 report --view efficiency -f csv "$stored"
contains out 'region,parallel_efficiency,mpi_load_balance,mpi_communication,mpi_serialisation,mpi_transfer'
contains out '"MPI_Init_thru_Finalize",0.750436654,0.999626928,0.750716726,0.750836897,0.99983995'
lacks out MPI_Allreduce

# columns_are TEXT: each row's region, wait_s and blame_s in the CSV.
columns_are() {
    local got
    got=$(awk -F, '{ printf "%s:%s:%s ", $2, $(NF - 2), $(NF - 1) }' out | tr -d '"')
    [[ $got == "region:wait_s:blame_s $1"* ]] || fail "the columns are $got"
}
exits 0 report -f csv --sort blame_s "$stored"
columns_are 'MPI_Init_thru_Finalize:2.400460513:0 guilty:0:2.400000000 '

# An excluded row leaves its blame to its caller, and the paths that are then alike add up.
jq '.paths += [.paths[4] | .parent = 2]' "$stored" >deeper.json
exits 0 report -f csv --exclude guilty deeper.json
columns_are 'MPI_Init_thru_Finalize:2.400460513:2.400000000 innocent:0:0 MPI_Sendrecv_replace:0.800016134:0 MPI_Allreduce:3.200088758:0 '
exits 0 report --exclude guilty deeper.json
lacks out guilty

jq '.total_waiting.culprits[0].blame_s = -1' "$stored" >wrong.json
refuses blame_s report wrong.json
jq '.paths[2].blamed_functions[0] |= del(.function)' "$stored" >wrong.json
refuses function report wrong.json

# Without the split, the totals must do.
exits 0 report -f csv "$sample"
columns_are 'MPI_Init_thru_Finalize:: physics:: '
exits 0 report "$sample"
contains out 'The work is uneven: '
lacks out Serialisation
