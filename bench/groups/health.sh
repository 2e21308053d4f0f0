# shellcheck shell=bash
# For bench/run: the CPU time of the thread that measures health, once its gaps have grown.

group_health() {
    # shellcheck disable=SC2016 # The inner shell expands these.
    "${programs:?}/../gptl" run -q --no-hotspots bash -c '
        spin() { for ((end = ${EPOCHREALTIME//[^0-9]/} + $1; ${EPOCHREALTIME//[^0-9]/} < end;)); do :; done; }
        used() {
            for task in /proc/$$/task/*; do
                [[ $(<"$task/comm") != stint-health ]] || read -r ns _ <"$task/schedstat"
            done
        }
        spin 1000000 && used && before=$ns && spin 2000000 && used
        echo "health_thread_us $(((ns - before) / 1000)) 20000"'
}
