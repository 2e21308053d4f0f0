#!/usr/bin/env bash
# The check for a GPU machine outlives its programs' crashes and hangs. Scripts stand in for those programs.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_no_sanitizer "the check preloads a library"
check=$source/cuda/check

mkdir built
$CC -shared -fPIC "$check/stacks.c" -o built/libstacks.so || skip "this C library has no backtrace"
$CC -rdynamic -x c - -o built/faulty <<'END'
#include <signal.h>
#include <unistd.h>
void crash_here(void) { raise(SIGSEGV); }
void hang_here(void) { for (;;) pause(); }
int main(int argc, char **argv) { argv[argc - 1][0] == 'c' ? crash_here() : hang_here(); return 0; }
END

# program NAME: its text is on the standard input.
program() {
    { echo '#!/bin/sh' && cat; } >"built/$1"
    chmod +x "built/$1"
}

program probe <<<"echo Pretend GPU; exit \${PROBE:-0}"
program gpu_streams <<<"exec $PWD/built/faulty crash"
program cases <<END
printf '"run": {\n  "ranks": 1\n}\n' >timing.json
case \$1 in
times) exec $PWD/built/faulty hang ;;
threads) echo 'run|ranks|2|2' >\$2 ;;
reset) exit 77 ;;
*) echo 'run|ranks|1|1' >\$2 ;;
esac
END
program cost <<'END'
case $1 in
none) echo none 2000 100000 ;;
stint) echo stint 4500 100500 ;;
*) echo "$1" 3000 100100 ;;
esac
END

# ends_with STATUS ARGUMENT...
ends_with() {
    local status=0
    rm -rf gpu-check
    GDB=none "$check/run" --built built "${@:2}" >output 2>&1 || status=$?
    ((status == $1)) || fail "the status is $status: $(<output)"
    ((status == 2)) || tar xzf gpu-check.tar.gz
}

ends_with 1 --case-limit 3 example times threads reset memory
contains output 'FAIL: example: it crashed with SIGSEGV'
contains gpu-check/example/output crash_here
contains output 'FAIL: times: it hung'
contains gpu-check/times/output hang_here
contains output 'FAIL: threads: ranks of run is 1 (2 to 2)'
contains output 'FAIL: reset: it exited with 77'
contains output 'PASS: memory'
contains gpu-check/summary 'Correctness: 4 of 5 case(s)'
[[ $(echo *) == 'built gpu-check gpu-check.tar.gz output' ]] || fail "the check left more than its archive: $(echo *)"

# A missed target is reported, but is no failure. Neither is the lack of PyTorch.
PYTHON=false ends_with 0 speed pytorch
contains output 'Target MISSED: Stint adds 2500 ns to a launch, and the client with callbacks 1000'
contains output 'Target met: kernels of 100 us are 0.50% slower'
contains output 'SKIP: pytorch'

# The whole limit cuts a case short, and 15 s of it are kept for the end.
ends_with 1 --limit 20 times memory
contains output 'NOT RUN: memory: the time is up'

PROBE=77 ends_with 77
PROBE=1 ends_with 1
contains output 'CUDA fails here even without Stint'
ends_with 2 unknown

# Each case that has no function of its own is in one of the programs.
for name in $("$check/run" --list); do
    grep -qE "^case_$name\(|\{\"$name\"," "$check"/cases.sh "$check"/*.cu || fail "nothing runs the case $name"
done

# A linked nvcc leads to its toolkit, and pip's packages have the rest, under versioned names only.
mkdir -p kit/{bin,include} site/nvidia/{cuda_cupti/{lib,include},nvtx/include/nvtx3}
touch kit/include/cuda.h site/nvidia/{cuda_cupti/{lib/libcupti.so.12,include/cupti_activity.h},nvtx/include/nvtx3/nvToolsExt.h}
program ../kit/bin/nvcc <<<'echo "Cuda compilation tools, release 12.4, V12.4.131"'
program python <<<"echo $PWD/site"
ln -s kit/bin/nvcc nvcc
# shellcheck disable=SC2016 # The variables are the inner shell's.
find=(env NVCC=./nvcc bash -c '. "$0"; find_toolkit && echo "$toolkit $cupti ${includes[*]}"' "$check/toolkit.sh")
PYTHON=built/python "${find[@]}" >output
contains output "$(pwd -P)/kit $PWD/site/nvidia/cuda_cupti/lib/libcupti.so.12"
contains output "-isystem $PWD/site/nvidia/cuda_cupti/include -isystem $PWD/site/nvidia/nvtx/include"
! PYTHON=false "${find[@]}" >output || fail "a CUPTI was found"
contains output 'CUPTI 12 and NVTX are not both in'
