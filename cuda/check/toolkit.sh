# shellcheck shell=bash
# Finds nvcc, CUPTI and NVTX, which may be in a toolkit or in pip's packages.

# Prints the folders that may hold an include and a lib, those of the toolkit first.
candidate_roots() {
    local site
    printf '%s\n' "$toolkit" "$toolkit"/extras/CUPTI "$toolkit"/targets/* "$toolkit"/../cuda_*
    while read -r site; do
        printf '%s\n' "$site"/nvidia/*
    done < <(timeout -k 1 10 "$python" -c 'import sys; print("\n".join(p for p in sys.path if p))' 2>/dev/null)
}

# first_file PATTERN...: prints the first file under any root that matches one of them.
first_file() {
    local root pattern
    for root in "${roots[@]}"; do
        for pattern in "$@"; do
            compgen -G "$root/$pattern" | sort | head -n 1 | grep . && return
        done
    done
    return 1
}

# Sets nvcc, toolkit, cupti (a file), cublas (a file, or empty) and includes. Says what is missing if it fails.
# shellcheck disable=SC2034 # The script that builds uses them.
find_toolkit() {
    local python=${PYTHON:-python3} roots major cupti_header nvtx_header
    nvcc=$(command -v "${NVCC:-nvcc}" || echo /usr/local/cuda/bin/nvcc)
    [[ -x $nvcc ]] || { echo "There is no nvcc. Name one in NVCC." && return 1; }
    nvcc=$(readlink -f "$nvcc")
    toolkit=${nvcc%/*/*}
    major=$("$nvcc" --version | sed -n 's/.*release \([0-9]*\).*/\1/p')
    mapfile -t roots < <(candidate_roots)
    if ! cupti=$(first_file {lib64,lib,lib/*-linux-gnu}/"libcupti.so.$major") ||
        ! cupti_header=$(first_file include/cupti_activity.h) ||
        ! nvtx_header=$(first_file include/nvtx3/nvToolsExt.h); then
        echo "CUPTI $major and NVTX are not both in $toolkit, or in the packages of $python. Name another Python in PYTHON."
        return 1
    fi
    cublas=
    [[ ! -e $toolkit/include/cublas_v2.h ]] || cublas=$(first_file {lib64,lib}/"libcublas.so.$major")
    includes=(-Iinclude)
    for folder in "$(first_file include/cuda.h)" "$cupti_header" "${nvtx_header%/*}"; do
        [[ ${folder%/*} == /usr/include ]] || includes+=(-isystem "${folder%/*}")
    done
}
