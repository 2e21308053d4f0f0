# shellcheck shell=bash
# Runs a program for a limited time, and takes its stacks if it hangs.

HUNG=124

seconds_left() {
    echo $((${deadline:?} - SECONDS))
}

# take_stacks PROCESS: first from each thread itself, and then from a debugger.
take_stacks() {
    local task count=0
    for task in /proc/"$1"/task/*; do
        ((count++ < 16)) || break
        echo "Thread ${task##*/} ($(<"$task/comm")) waits in $(<"$task/wchan")."
        kill -QUIT "${task##*/}"
        sleep 0.1
    done
    ! command -v "${GDB:-gdb}" >/dev/null ||
        timeout -s KILL 8 "${GDB:-gdb}" -batch -nx -iex 'set debuginfod enabled off' -p "$1" -ex 'thread apply all bt 40'
}

# A process that is stuck in the driver may outlast SIGKILL, so nothing waits for it.
kill_running() {
    [[ -z ${running:-} ]] || kill -KILL -- -"$running" 2>/dev/null
    running=
}

# limited SECONDS COMMAND...: adds what it prints to the file `output`. Returns its status, or HUNG.
limited() {
    local end=$((SECONDS + $1)) status=0
    ((end < deadline)) || end=$deadline
    ((SECONDS < end)) || return $HUNG
    setsid "${@:2}" >>output 2>&1 </dev/null &
    running=$!
    while kill -0 $running 2>/dev/null && ((SECONDS <= end)); do
        sleep 0.05
    done 2>/dev/null
    if kill -0 $running 2>/dev/null; then
        take_stacks $running >>output 2>&1
        disown $running
        status=$HUNG
    else
        wait $running 2>/dev/null || status=$?
    fi
    kill_running
    return $status
}
