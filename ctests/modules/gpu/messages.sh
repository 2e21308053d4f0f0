#!/usr/bin/env bash
# Bytes in device memory are counted apart, and the MPI examples give right answers on the stand-in.
# shellcheck source=ctests/modules/gpu/harness.sh
. "${srcdir:?}/ctests/modules/gpu/harness.sh"
need_command jq
need_program ctests/modules/gpu/messages_program MPI
use_stand_in

# bytes_are CALL [SENT,RECEIVED,DEVICE-SENT,DEVICE-RECEIVED]
bytes_are() {
    region_is "$1" \
        '[.bytes_sent, .bytes_received, .metrics.device_bytes_sent.value, .metrics.device_bytes_received.value]' "$2"
}

# region_is NAME FILTER VALUE
region_is() {
    json_is timing.json ".regions[] | select(.name == \"$1\") | $2" "$3"
}

on_ranks 2 "$build/ctests/modules/gpu/messages_program"
bytes_are MPI_Sendrecv '[200,200,null,null]'

on_ranks 2 env GPTL_GPU=1 "$build/ctests/modules/gpu/messages_program"
bytes_are MPI_Sendrecv '[200,200,200,0]'
bytes_are MPI_Irecv '[0,70,0,60]'
bytes_are MPI_Isend '[70,0,10,0]'
bytes_are MPI_Startall '[42,42,42,42]'
bytes_are MPI_Allreduce '[40,40,32,40]'
bytes_are MPI_Bcast '[2000,0,2000,0]'
contains timing.summary '        2      2       200         0       100 (     0     0)  MPI_Sendrecv'
contains timing.summary 'None was recorded.'

need_program examples/gpu_halo "CUDA runtime"
# Each of 3 ranks sends 2 edges of 1000 doubles, by each of two methods.
on_ranks 3 env GPTL_GPU=1 LD_PRELOAD="$stand_in" "$build/examples/gpu_halo" --staged
region_is '[GPU] memcpy_DtoH' '[.kind, .ranks]' '["gpu",3]'
region_is exchange '.metrics.gpu_time | [.value, .max.value, .threads]' '[0.000192,6.4e-05,3]'
bytes_are MPI_Sendrecv '[48000,48000,0,0]'
contains timing.summary '        6      3 1.920e-04 1.920e-04         0         -         - 6.400e-05 (     0     0)  exchange'
on_ranks 3 env GPTL_GPU=1 LD_PRELOAD="$stand_in" "$build/examples/gpu_halo" --direct
region_is exchange .metrics null
bytes_are MPI_Send '[48000,0,48000,0]'
bytes_are MPI_Recv '[0,48000,0,48000]'

on_ranks 3 env GPTL_GPU=1 LD_PRELOAD="$stand_in" "$build/examples/gpu_reduce"
region_is MPI_Allreduce '[.calls, .bytes_sent]' '[9,24024]'
region_is reduce .metrics.gpu_time.value 4.8048e-05
