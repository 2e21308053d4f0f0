# shellcheck shell=bash
# For ./dev: which tests run in which build, in what order, and the tally of their results.
# shellcheck disable=SC2154 # ./dev shares its variables.

# ./dev test leaves these to ./dev ci. A shell test may also leave out its last part, with
# once_is_enough.
declare -A long_tests=(
    [ctests/causes/planted.sh]='it needs the machine to itself'
    [ctests/cli/compare/test_verdicts]='it simulates thousands of runs'
    [ctests/core/test_limits]='it fills every table to its limit'
    [ctests/modules/rescue/random_kills.sh]='it kills a program 200 times'
    [ctests/modules/rescue/ranks.sh]='it waits for many MPI jobs to be killed'
    [ctests/modules/rescue/test_memory]='it lets each allocation fail in turn'
    [ctests/zoo/jobs.sh]='it runs MPI jobs under every pair of features'
    [ctests/zoo/kokkos.sh]='it runs a Kokkos program under every pair of features'
    [ctests/zoo/processes.sh]='it runs programs under every pair of features'
    [ctests/zoo/python.sh]='it runs Python under every pair of features'
    [python/tests/pip.sh]='it has pip compile all of Stint'
)

# Once the first build has run these, the others leave them out, since they are slow there and add little.
declare -A left_out=(
    [mpich]='ctests/cli/compare/test_verdicts ctests/core/test_limits ctests/modules/rescue/test_memory'
    [address]='ctests/cli/compare/test_verdicts ctests/cli/jobs.sh ctests/core/test_limits ctests/modules/rescue/live.sh
        ctests/modules/rescue/ranks.sh ctests/modules/rescue/test_memory ctests/modules/steps/test_trends'
    [thread]='ctests/cli/compare/test_verdicts'
)

passed=0 failed=0 skipped=0
keeps_results="" # Whether a test that ./dev test has just passed counts without another run.
release_has_started=""

sum_up() {
    echo "$passed passed, $failed failed, $skipped skipped"
    ((failed == 0))
}

# tally NAME STATUS [LOG]
tally() {
    case $2 in
    0 | PASS) passed=$((passed + 1)) && echo "PASS: $1" ;;
    77 | SKIP) skipped=$((skipped + 1)) && echo "SKIP: $1: $(sed -n 's/^SKIP: //p' "$3")" ;;
    *) failed=$((failed + 1)) && echo "FAIL: $1" && { cat "$3" || true; } ;;
    esac
}

# recorded NAME COMMAND...: a test that is no part of `make check`.
recorded() {
    local status=0
    "${@:2}" >"build/$1.log" 2>&1 || status=$?
    echo $status >"build/$1.status"
}

tally_recorded() {
    tally "$1" "$(<"build/$1.status")" "build/$1.log"
}

counted() {
    recorded "$@"
    tally_recorded "$1"
}

skip() {
    echo "SKIP: $1"
    return 77
}

# tests_of BUILD: their paths, one on each line.
tests_of() {
    # shellcheck disable=SC2016 # Make's variable.
    make -s -C "build/$1" --eval 'list-tests: ; @printf "%s\n" $(TESTS)' list-tests
}

# result_of BUILD TEST: PASS, SKIP or FAIL, or nothing if it has not run.
result_of() {
    sed -n 's/^:test-result: //p' "build/$1/${2%.sh}.trs" 2>/dev/null || true
}

# check BUILD TEST...
check() {
    local test before=$failed status=0 emulated=()
    [[ -z ${processors[$1]:-} ]] || { choose_processor "$1" && emulated=("LOG_COMPILER=$emulator"); }
    for test in "${@:2}"; do
        rm -f "build/$1/${test%.sh}.trs"
    done
    echo "== testing build/$1, after $SECONDS s"
    make -s -C "build/$1" -j "$jobs" check "TESTS=${*:2}" "${emulated[@]}" >"build/$1/check.log" 2>&1 || status=1
    for test in "${@:2}"; do
        tally "$1: $test" "$(result_of "$1" "$test")" "build/$1/${test%.sh}.log"
    done
    ((status == 0 || failed > before)) || tally "build/$1" 1 "build/$1/check.log"
}

# Whether no file has changed since ./dev test began its tests.
is_as_tested() {
    [[ -e build/openmpi/tested && -z $(find . \( -name .git -o -name build -o -name node_modules \) -prune -o \
        -type f -newer build/openmpi/tested -print -quit) ]]
}

check_all() {
    local test tests=() may_keep=""
    [[ $1 != openmpi || -z $keeps_results ]] || ! is_as_tested || may_keep=yes
    find "build/$1" -name '*.gcda' -delete
    for test in $(tests_of "$1"); do
        if [[ -n $may_keep && $(result_of "$1" "$test") == PASS ]]; then
            tally "$1: $test (in ./dev test)" PASS
        elif [[ -n ${STINT_ALREADY_RUN_BY:-} && " ${left_out[$1]:-} " == *" $test"[[:space:]]* ]]; then
            skipped=$((skipped + 1))
            echo "SKIP: $1: $test: the $STINT_ALREADY_RUN_BY build has run it, and it is slow here"
        else
            tests+=("$test")
        fi
    done
    check "$1" "${tests[@]}"
}

check_quickly() {
    local test tests=()
    build openmpi check TESTS=
    find build/openmpi -name '*.trs' -delete
    touch build/openmpi/tested
    for test in $(tests_of openmpi); do
        if [[ -z ${long_tests[$test]:-} ]]; then
            tests+=("$test")
        else
            skipped=$((skipped + 1))
            echo "SKIP: openmpi: $test: ./dev ci runs it, since ${long_tests[$test]}"
        fi
    done
    STINT_QUICK=1 check openmpi "${tests[@]}"
}

# Of several tests with that part in their paths, one whose path ends with it is meant.
check_one() {
    local test found=() endings=()
    build openmpi
    for test in $(tests_of openmpi); do
        [[ $test != *"$1"* ]] || found+=("$test")
        [[ /${test%.sh} != */"${1%.sh}" ]] || endings+=("$test")
    done
    ((${#endings[@]} != 1)) || found=("${endings[@]}")
    ((${#found[@]})) || die "there is no build called $1, and no test has that in its path"
    ((${#found[@]} == 1)) || die "several tests have $1 in their paths: ${found[*]}"
    build openmpi check TESTS=
    STINT_ALONE=1 check openmpi "${found[0]}"
}

coverage() {
    command -v gcovr >/dev/null || { skip "gcovr is not installed" || return; }
    gcovr -j 2 --root . --filter src/ --fail-under-line 90 build/address
}

# The Autotools' own check of the tarball. Its tests are those that --enable-pmpi changes.
distcheck() {
    make -C build/openmpi -j 2 distcheck "TESTS=ctests/api/serial.sh ctests/modules/mpi/linking.sh ctests/modules/mpi/calls.sh" \
        "DISTCHECK_CONFIGURE_FLAGS=--enable-pmpi --without-second-mpi CC=$(open_mpi) CFLAGS=-O0 FCFLAGS=-O0"
}

installs() (
    cd build/openmpi && srcdir=$root MPICC=$(open_mpi) bash "$root/ctests/release/installs.sh"
)

# These tests mostly keep to one processor, so they run beside the other builds'.
start_release() {
    [[ -z $release_has_started ]] || return 0
    release_has_started=yes
    build openmpi
    rm -f build/{distcheck,installs}.status
    {
        flock 8
        { recorded distcheck distcheck && recorded installs installs; } </dev/null &
    } 8>build/release.lock
}

# Some distributions ship an MPICH whose launcher gives each process a world of its own.
mpich_works() {
    mkdir -p build
    mpicc.mpich ctests/modules/mpi/plain_program.c -o build/mpich_probe 2>/dev/null &&
        [[ $(timeout 60 mpiexec.mpich -n 2 build/mpich_probe 2>&1 </dev/null) == *'2 ranks'* ]]
}

test_build() {
    prepare_platform "$1" || { counted "$1" skip "$lacking" && return; }
    case $1 in
    mpich | thread)
        command -v clang >/dev/null || { counted "$1" skip "clang is not installed" && return; }
        [[ $1 != mpich ]] || mpich_works ||
            { counted mpich skip "mpicc.mpich is missing, or its jobs do not start" && return; }
        ;;
    aarch64 | power)
        build "$1" check TESTS=
        # shellcheck disable=SC2016,SC2046 # Make's variable, which is a list.
        check "$1" $(make -s -C "build/$1" --eval 'list-tests: ; @echo $(core_tests)' list-tests)
        return
        ;;
    release)
        start_release
        flock build/release.lock true # Bash forgets a job that ended long ago, and cannot wait for it.
        tally_recorded distcheck
        tally_recorded installs
        return
        ;;
    esac
    build "$1" check TESTS=
    check_all "$1"
    # One build has all the random kills and cases, and the long tests that need run only once.
    [[ $1 != openmpi ]] || export STINT_ALREADY_RUN_BY=$1
    [[ $1 != address ]] || { counted coverage coverage && grep ^TOTAL build/coverage.log; } || true
}

# While tests wait, the processors compile the next builds. build() takes a lock on its folder.
build_ahead() {
    local name
    make_configure
    for name in "${@:2}"; do
        [[ $name == @(mpich|address|thread) && ! -e config.status ]] || continue
        renice -n 19 $BASHPID && build "$name" check TESTS=
    done >/dev/null 2>&1 &
}

test_builds() {
    local name
    install_for_tests "${matrix_needs[@]}"
    (install_node_tools) || echo "== the tests in the browser are skipped"
    build_ahead "$@"
    for name in "$@"; do
        test_build "$name"
        echo "== $name is done, after $SECONDS s"
        [[ $name != openmpi || $* != *release* ]] || start_release
    done
}

run_tests() {
    local name builds=()
    install_for_tests "${test_needs[@]}"
    (($#)) || check_quickly
    for name in "$@"; do
        if [[ " ${all_builds[*]} ${other_builds[*]} " == *" $name "* ]]; then
            builds+=("$name")
        else
            check_one "$name"
        fi
    done
    ((${#builds[@]} == 0)) || test_builds "${builds[@]}"
    sum_up
}

ci() {
    export STINT_WERROR=1
    keeps_results=yes
    (($# == 0)) || [[ $* == --all ]] || die "ci takes no argument but --all"
    test_builds "${all_builds[@]}" ${1:+"${other_builds[@]}"}
    counted lint ./dev lint
    echo "== lint is done, after $SECONDS s"
    STINT_ALONE=1 STINT_ALREADY_RUN_BY='' check openmpi ctests/causes/planted.sh
    sum_up
}
