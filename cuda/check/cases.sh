# shellcheck shell=bash
# The check's cases. Each runs in a folder of its own, and calls `fails` or `skips` unless it passes.
: "${here:?}" "${built:?}"

# The cases that would spoil the most others come first, and the long ones last.
known_work=(attribution times threads running reset exit idle memory identity)
suspicions=(restart short_threads hung unforced graph_copies helper_thread launch_forms fork late after_exit)
# shellcheck disable=SC2034 # The script that runs them uses it.
all_cases=(callbacks example timeline "${known_work[@]}" "${suspicions[@]}" no_device second_client pytorch pytorch_profiler
    speed replays many)

# succeeds SECONDS [VARIABLE=VALUE...] PROGRAM [ARGUMENT...]
succeeds() {
    local status=0
    limited "${case_limit:-$1}" env LD_PRELOAD="$built/libstacks.so" "${@:2}" || status=$?
    if ((status == HUNG)); then
        fails "it hung"
    elif ((status > 128)); then
        fails "it crashed with SIG$(kill -l $status)"
    elif ((status)); then
        fails "it exited with $status"
    fi
    return $status
}

judge() {
    awk -f "$here/judge.awk" timing.json expected >>output 2>&1 ||
        fails "$(sed -n 's/^FAIL: //p' output | head -n 1 | grep . || echo 'it left no profile to judge')"
}

# says TEXT: the case's programs have printed it.
says() {
    grep -qE "$1" output || fails "nothing says \"$1\""
}

# judged PROGRAM CASE SECONDS [VARIABLE=VALUE...]
judged() {
    succeeds "$3" GPTL_GPU=1 "${@:4}" "$built/$1" "$2" expected && judge
}

run_case() {
    if declare -F "case_$1" >/dev/null; then
        "case_$1"
    elif [[ " ${suspicions[*]} " == *" $1 "* ]]; then
        judged suspicions "$1" 20
    else
        judged cases "$1" 20
    fi
}

# This runs without Stint. It lists CUPTI's callbacks and records, and keeps its buffers.
case_callbacks() {
    succeeds 20 "$built/probe" callbacks
}

case_example() {
    printf '%s\n' 'streams>[GPU] spin(unsigned int, unsigned int*)|calls|40|40' \
        'streams|gpu_time|0.0392|0.0408' 'streams|gpu_busy|0.0098|0.02' \
        'graph>cudaGraphLaunch|gpu_kernels|30|30' 'graph|gpu_busy|0.0294|0.0306' \
        'wait>cudaDeviceSynchronize|total_s|0.02|1' >expected
    succeeds 20 "$built/gpu_streams" && judge
}

case_timeline() {
    succeeds 20 GPTL_TRACE=1 "$built/gpu_streams" || return
    awk -v work=spin -v wanted=70 -v tracks=4 -v first=streams -v last=wait -v skew=200 -f "$here/timeline.awk" \
        timing.trace.json >>output 2>&1 || fails "$(tail -n 1 output)"
}

case_unforced() {
    judged suspicions unforced 20 GPTL_GPU_FLUSH=0
}

case_late() {
    succeeds 20 "$built/suspicions" late expected && judge
}

case_replays() {
    judged suspicions replays 40
}

case_many() {
    judged cases many 60
}

case_no_device() {
    succeeds 20 GPTL_GPU=1 CUDA_VISIBLE_DEVICES= "$built/suspicions" no_device expected &&
        says 'GPU time is not measured: .*device'
}

case_second_client() {
    succeeds 20 "$built/cost" both && says 'GPU time is not measured: .*another profiler'
}

# run_pytorch [ARGUMENT]: the program knows nothing of Stint. GPTL may name an installed gptl to start it with.
run_pytorch() {
    local python=${PYTHON:-python3} with_stint=(GPTL_GPU=1 GPTL_HOTSPOTS=1 LD_PRELOAD="$built/libstacks.so $built/libgptl.so")
    [[ -z ${GPTL:-} ]] || with_stint=("$GPTL" run --gpu)
    if ! limited 40 "$python" -c 'import sys, torch; sys.exit(not torch.cuda.is_available())'; then
        skips "$python has no PyTorch that finds a GPU"
        return 1
    fi
    succeeds 40 "${with_stint[@]}" "$python" "$here/torch_program.py" "$@" && says 'The result is right'
}

case_pytorch() {
    printf '%s\n' 'add|gpu_kernels|50|50' 'graph|gpu_kernels|20|60' 'run|gpu_missing_launches?|0|0' \
        'run|gpu_unattributed_records|0|0' 'gpus|peak_bytes|4194304|1e12' >expected
    run_pytorch && judge
}

# Either client may get the records. If Stint does not, it must say so.
case_pytorch_profiler() {
    echo 'add|gpu_kernels|50|50' >expected
    run_pytorch profile || return
    awk -f "$here/judge.awk" timing.json expected >>output 2>&1 || says 'GPTL warning: .*(torch.profiler|another profiler)'
}

# The watchers take turns. A watcher that breaks is a failure, but a target that is missed is not.
case_speed() {
    for _ in 1 2 3; do
        for watcher in none bare callbacks stint; do
            succeeds 20 "$built/cost" $watcher || return
        done
    done
    awk -f "$here/speed.awk" output >../speed.txt || fails "it gave no figures"
}
