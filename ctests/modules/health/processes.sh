#!/usr/bin/env bash
# The health of real processes.
# shellcheck source=ctests/modules/health/harness.sh
. "${srcdir:?}/ctests/modules/health/harness.sh"
compile "$CC" "$subject" subject -D_GNU_SOURCE

# Four threads that share a core run for 480 ms in all, and wait about three times as long.
taskset -c "$core" "$gptl" run -q -o threads ./subject threads
json_is threads/timing.json '.health.ranks[0] | [.cpu_s >= 0.48, .runqueue_s > 0.5, .threads >= 5, .cpus]' '[true,true,true,1]'
json_is threads/timing.json '.health.steps.bins | map(.[1] > 0.03)' '[true,true,true,true]'
findings threads
contains out $'\n"starved",,,0,'
contains out "busy threads are all bound to one core ($core)"

exits 143 run -q -o killed ./subject killed
exits 0 report -f json killed -o killed.json
json_is killed.json '.health | [.ranks[0].cpu_s > 0.2, .steps.count > 1]' '[true,true]'

exits 0 run -q -o blocked ./subject blocked
findings blocked
contains out $'\n"io","output",,0,'
contains out "in fcntl, on files such as "
contains out '/locked.'

exits 0 run -q -o sleep ./subject sleep
mkfifo fifo
(for _ in 1 2 3 4; do sleep 0.1 && echo; done >fifo) &
exits 0 run -q -o pipe ./subject pipe <fifo
for run in sleep pipe; do
    findings $run
    lacks out $'\n"io",'
    json_is $run/timing.json '.health.ranks[0] | [.io_s < 0.05, .cpu_s < 0.2, .threads <= 2]' '[true,true,true]'
done

need_no_sanitizer "it reads and writes files, and needs all the addresses that there are"

# The bytes are exact, and the library's own reading is not among them.
exits 0 run -q -o write ./subject write
json_is write/timing.json '.health | [.ranks[0].written_bytes, .steps.count]' '[1048576,4]'
exits 0 run -q -o reset ./subject reset
json_is reset/timing.json '.health | [.ranks[0].written_bytes < 1000, .steps.count]' '[true,3]'

# A program that only links the library has no health, unless it asks.
./subject write linked.json
json_is linked.json .health null
GPTL_HEALTH=1 ./subject write asked.json
json_is asked.json '.health.ranks[0].written_bytes' 1048576
GPTL_HEALTH=0 exits 0 run -q -o off ./subject write
json_is off/timing.json .health null

json_is sleep/timing.json '.health.ranks[0].read_bytes < 4096' true
(ulimit -v 4000000 && exits 0 run -q -o full ./subject addresses)
findings full
contains out $'\n"memory",,,0,'
contains out 'of the 4.10 GB that ulimit -v allows'
