# shellcheck shell=bash
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
unset NVTX_INJECTION64_PATH CUDA_INJECTION64_PATH

[[ -e $build/.libs/libgptl_cuda.so ]] || skip "this build has no CUDA back end"
export LD_LIBRARY_PATH=$build/.libs${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

# compile OUTPUT SOURCE [FLAG...]
compile() {
    # shellcheck disable=SC2086 # Several flags.
    $CC $CUDA_CPPFLAGS -I"$source/include" -L"$build/.libs" -o "$1" "$source/ctests/modules/gpu/$2" "${@:3}" -ldl
}

# From here on, CUPTI and the driver are the stand-in.
use_stand_in() {
    export stand_in=$build/ctests/modules/gpu/.libs/libstand_in.so
    [[ -e $CUPTI_LIBDIR/libcupti.so ]] || skip "the toolkit has no libcupti.so"
    export GPTL_GPU_FLUSH=0 # A flush at any moment would make the counts differ.
    mkdir stand_in
    for name in libcuda.so.1 libcupti.so.{12..19}; do
        ln -s "$stand_in" "stand_in/$name"
    done
    LD_LIBRARY_PATH=$PWD/stand_in:${stand_in%/*}:$LD_LIBRARY_PATH
}

# tree_is FILE PATHS: as in "a a/b c".
tree_is() {
    # shellcheck disable=SC2016 # jq's variables.
    json_is "$1" 'reduce .paths[] as $p ([]; . + [(if $p.parent then .[$p.parent] + "/" else "" end) + $p.name]) | join(" ")' "\"$2\""
}

use_scenarios() {
    need_command jq
    need_plain_libgptl
    use_stand_in
    compile scenarios scenarios.c -lgptl "$stand_in"
    export GPTL_GPU=1
}

# play SCENARIO [ARGUMENT]: leaves what it printed in `out` and `messages`.
play() {
    rm -f timing.*
    ./scenarios "$@" >out 2>messages || fail "$1 failed: $(<messages)"
}

# kernels_are FILE [RECORDED,MISSING]
kernels_are() {
    json_is "$1" '[.regions[0].metrics.gpu_kernels.value // 0, .run.gpu_missing_launches // 0]' "$2"
}
