#!/usr/bin/env bash
# What a profile records of its surroundings, and what diff makes of runs that differ in them.
# shellcheck source=ctests/cli/harness.sh
. "${srcdir:?}/ctests/cli/harness.sh"
need_shared_libraries
unset "${!OMP_@}"
compile "$CC" "$here/subject.c" subject

GPTL_FACTS='case=small, commit=old' OMP_PROC_BIND=close exits 0 run -q -o labelled \
    --fact commit=abc --fact 'flags=-Wl,-z a=\b' --fact empty= ./subject work
json_is labelled/timing.json '[.facts[] | [.key, .value]]' \
    '[["case","small"],["commit","abc"],["empty",""],["flags","-Wl,-z a=\\b"]]'
json_is labelled/timing.json '[.run.OMP_PROC_BIND, .remarks]' '["close",[]]'
refuses 'KEY=VALUE' run --fact abc ./subject
for wrong in nightly =x "long=$(printf '%09000d' 0)"; do
    GPTL_FACTS="$wrong,kept=1" PROFILE=wrong.json ./subject work
    json_is wrong.json '[.facts[].key]' '["kept"]'
    contains wrong.json 'a part of GPTL_FACTS is ignored'
done

exits 0 run -q -o plain ./subject work
exits 0 diff --fail-above 5% plain labelled
contains out 'the runs differ in the OpenMP settings (none, then OMP_PROC_BIND=close).'
contains out '(case=small, commit=abc, '
contains out 'But see the warnings.'
exits 0 diff --fail-above 5% plain plain
lacks out arning
# A profile that records nothing of the kind differs from none.
jq 'del(.run.binding, .run.processor)' plain/timing.json >earlier.json
exits 0 diff earlier.json labelled
lacks out arning
jq '.run += {processor: "A", mpi_library: "B", binding: "C", command: "/x/app 1"}' earlier.json >first.json
jq '.run += {processor: "D", mpi_library: "E", binding: "F", command: "\u0027/y z/my app\u0027"}' earlier.json >second.json
exits 0 diff first.json second.json
for difference in 'processor (A, then D)' 'MPI library (B, then E)' 'binding (C, then F)' \
    'program (app, then my app)' 'arguments (1, then none)'; do
    contains out "Warning: the runs differ in the $difference."
done

allowed=$(sed -n 's/^Cpus_allowed_list:\s*//p' /proc/self/status)
json_is plain/timing.json .run.cpu_list "\"$allowed\""
model=$(sed -n '/^model name/{s/[^:]*: *//; s/ *$//; p; q}' /proc/cpuinfo)
[[ -z $model || $(uname -m) != x86_64 ]] || json_is plain/timing.json .run.processor "\"$model\""
need_command taskset
PROFILE=bound.json taskset -c "${allowed%%[-,]*}" ./subject work
json_is bound.json '[.run.cpu_list, .run.binding]' \
    "[\"${allowed%%[-,]*}\",\"1 of $(getconf _NPROCESSORS_ONLN) processors\"]"
