# shellcheck shell=bash
# For ./dev: the formatter's check, the linters and the type checkers.
# shellcheck disable=SC2154 # packages.sh has the list of needs.

sources() {
    git ls-files --cached --others --exclude-standard -- "$@"
}

lint() {
    local mpi_flags cuda_flags unchecked=()
    local budget='-Xclang -analyzer-config -Xclang max-nodes=10000' # The default takes minutes more.
    install_missing "${lint_needs[@]}"
    install_node_tools
    # GCC, gfortran and Clang, with warnings as errors.
    STINT_WERROR=1 build openmpi benchmarks
    STINT_WERROR=1 build mpich benchmarks
    echo "== clang-format"
    sources '*.c' '*.h' '*.cpp' '*.cu' '*.cuh' | xargs clang-format --dry-run --Werror
    echo "== shellcheck"
    sources '*.sh' '*.bash' dev .ci/run bench/run src/list-sources cuda/check/{build,gather,run} | xargs -P 2 -n 16 shellcheck -x
    echo "== flake8 and mypy"
    sources '*.py' '*.pyi' | xargs flake8
    sources '*.py' '*.pyi' ':!packaging' | xargs mypy --no-error-summary
    echo "== eslint and tsc"
    npx eslint
    npx tsc
    echo "== clang-tidy"
    mpi_flags=$(sed -n 's/^MPI_CPPFLAGS = //p' build/openmpi/Makefile | sed 's/-I/-isystem /g')
    cuda_flags=$(sed -n 's/^CUDA_CPPFLAGS = *//p' build/openmpi/Makefile)
    if [[ -z $cuda_flags ]]; then
        echo "SKIP: the CUDA code: there is no toolkit"
        unchecked=(':!cuda' ':!ctests/modules/gpu' ':!examples/gpu_*')
    fi
    sources '*.c' "${unchecked[@]}" | while read -r file; do
        [[ $file != @(ctests|ftests|bench)/* ]] || echo -n "--checks=-clang-analyzer-* " # It is slow, and for the product.
        case $file in
        e3sm/* | ctests/e3sm/* | bench/climate.c | */users/climate.c) echo "$file -- -Ie3sm/include" ;;
        python/*) echo "$file -- $(sed -n 's/^PYTHON_CPPFLAGS = //p' build/openmpi/Makefile)" ;;
        ctests/fuzz/*) echo "$file -- -Ictests/injected" ;;
        *) echo "$file --" ;;
        esac
    done | sed "s|\$| -std=gnu11 -fopenmp -include build/openmpi/config.h -Iinclude -Isrc $mpi_flags $cuda_flags $budget|" |
        xargs -P 2 -L 1 clang-tidy --quiet 2>&1 | sed '/^[0-9]* warnings* generated/d'
    echo "lint: clean"
}
