#!/usr/bin/env bash
# Programs with mpi4py: the example under gptl run and alone, and the summary over a communicator.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
# shellcheck source=python/tests/harness.sh
. "$source/python/tests/harness.sh"
need_yajl
need_command jq
need_plain_libgptl
need_python mpi4py numpy
export PYTHONPATH=$build/python/site OPENBLAS_NUM_THREADS=1
[[ $(on_ranks 2 "$python" -c 'from mpi4py import MPI; print(end=str(MPI.COMM_WORLD.size))') == 22 ]] ||
    skip "mpi4py was built for another MPI"

on_ranks 2 "$build/gptl" run -q -o wrapped "$python" "$source/examples/poisson.py" 9 >output
read -r iterations _ _ _ error <output
jq -ne "$error < 1e-9" >/dev/null || fail "the example is wrong: $(<output)"
"$build/gptl" report -f csv wrapped | cut -d , -f 1,3,4 >rows
contains rows "/solve/laplacian/halo/MPI_Sendrecv\",$((4 * iterations)),$((2 * iterations * 11 * 8))"
json_is wrapped/timing.json '[.steps.count, .facts[0].value, .run.errors, .run.warnings]' "[$iterations,\"9\",0,0]"

GPTL_OUTPUT_DIR=alone on_ranks 2 "$python" "$source/examples/poisson.py" 9 >again
diff output again
"$build/gptl" report -f json alone >merged.json
json_is merged.json '.regions[] | select(.name == "laplacian") | [.calls, .ranks]' "[$((2 * iterations)),2]"

cat >summary.py <<'END'
import gptl
from mpi4py import MPI
with gptl.region(f"rank {MPI.COMM_WORLD.rank}"):
    assert not gptl.summary(MPI.COMM_NULL)
assert gptl.summary(MPI.COMM_WORLD.Dup())
MPI.Finalize()
assert not gptl.summary(MPI.COMM_WORLD)
END
GPTL_OUTPUT_DIR=own on_ranks 2 "$python" summary.py 2>errors || fail "$(<errors)"
[[ $(echo own/*) == 'own/timing.json own/timing.summary' ]] || fail "the summary left $(echo own/*)"
json_is own/timing.json '[.run.ranks, .regions[].name]' '[2,"rank 0","rank 1"]'
contains errors 'the communicator is null'
contains errors 'MPI has been finalised'
