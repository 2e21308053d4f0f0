# shellcheck shell=bash
# For ./dev: the packages that each of its commands needs, and their installation.
# shellcheck disable=SC2034 # ./dev uses these lists.

# Each need is a Debian package, then the command or header that shows that it is there.
basic_needs=(gcc:gcc libc6-dev:stdio.h make:make autoconf:autoreconf automake:automake
    libtool:libtoolize)
demo_needs=("${basic_needs[@]}" libyajl-dev:yajl/yajl_parse.h zlib1g-dev:zlib.h gfortran:gfortran
    libopenmpi-dev:mpicc openmpi-bin:mpiexec)
library_needs=(libdw-dev:elfutils/libdwfl.h libstb-dev:stb/stb_image.h libpapi-dev:papi.h)
front_end_needs=(python3-dev:python3-config g++:g++ libtrilinos-kokkos-dev:g++)
bench_needs=("${demo_needs[@]}" "${library_needs[@]}" "${front_end_needs[@]}" jq:jq chromium:chromium valgrind:valgrind)
test_needs=("${demo_needs[@]}" "${library_needs[@]}" "${front_end_needs[@]}" jq:jq libcmocka-dev:cmocka.h
    python3-pytest:pytest python3-mpi4py:python3 python3-numpy:python3 locales:localedef)
matrix_needs=("${test_needs[@]}" chromium:chromium libmpich-dev:mpicc.mpich mpich:mpiexec.mpich
    clang:clang libomp-dev:clang hpcc:hpcc libsimgrid-dev:smpicc python3-jsonschema:jsonschema
    python3-pip:python3 python3-pandas:python3
    libclang-rt-dev:clang gcovr:gcovr cmake:cmake pkgconf:pkg-config man-db:man git:git ccache:ccache valgrind:valgrind)
lint_needs=("${test_needs[@]}" libmpich-dev:mpicc.mpich mpich:mpiexec.mpich clang:clang libomp-dev:clang
    git:git clang-format:clang-format clang-tidy:clang-tidy shellcheck:shellcheck flake8:flake8 mypy:mypy)
found_by_configure=("${demo_needs[@]}" "${library_needs[@]}" libcmocka-dev:cmocka.h python3-dev:python3-config)

is_debian() {
    command -v dpkg-query >/dev/null && command -v apt-get >/dev/null
}

is_met() {
    local package=${1%:*} sign=${1#*:}
    if is_debian; then
        [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *'ok installed'* ]]
    elif [[ $sign == *.h ]]; then
        echo "#include <$sign>" | cc -E - >/dev/null 2>&1
    else
        # Only Debian has several MPIs side by side under such names; elsewhere that build is skipped.
        [[ $sign == *.mpich ]] || command -v "$sign" >/dev/null
    fi
}

# Leaves in `missing` the packages that it could not install, and fails if there are any.
try_to_install() {
    local need as_root=()
    missing=()
    for need in "$@"; do
        is_met "$need" || missing+=("${need%:*}")
    done
    ((${#missing[@]})) || return 0
    is_debian || return 1
    if ((EUID != 0)); then
        command -v sudo >/dev/null || return 1
        as_root=(sudo)
    fi
    echo "== installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq || true # One broken source need not stop the others.
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
        --no-install-recommends "${missing[@]}" >/dev/null
}

install_missing() {
    try_to_install "$@" && return
    is_debian || die "please install what Debian calls: ${missing[*]}"
    die "please run as root: apt-get install ${missing[*]}"
}

# Only the compiler and the Autotools must be there.
install_for_tests() {
    try_to_install "$@" && return
    echo "== the tests that need these are skipped (Debian's names): ${missing[*]}"
    install_missing "${basic_needs[@]}"
}

# The tools that check the HTML report. Debian's npm conflicts with other builds of Node.js.
install_node_tools() {
    command -v npm >/dev/null || install_missing npm:npm
    mkdir -p build
    [[ node_modules -nt package-lock.json ]] || quietly build/npm.log npm ci --ignore-scripts
}
