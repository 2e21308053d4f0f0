#!/usr/bin/env bash
# One compilation covers the ways to install: the source archive becomes a git repository, pip makes a wheel of its URL,
# and installs that. Neither a network nor the Autotools are at hand.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
# shellcheck source=python/tests/harness.sh
. "$source/python/tests/harness.sh"
once_is_enough "this test"
need_yajl
need_command git
need_command jq
need_python pip pytest

mkdir no_autotools
ln -s /bin/false no_autotools/autoreconf
ln -s /bin/false no_autotools/make
export PATH=$PWD/no_autotools:$PATH PIP_NO_INDEX=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1
[[ -n ${MPICC:-} && -n ${MPIEXEC:-} ]] || unset MPICC
PYTHONPATH=$source/python/pip "$python" -c 'import backend; backend.build_sdist(".")'
mkdir checkout
tar xf gptl-*.tar.gz -C checkout --strip-components 1
(cd checkout && git init -q && git add . && git -c user.name=Test -c user.email=test@example.invalid commit -qm Test)
CC=${CC%% *} CFLAGS=-O0 "$python" -m pip -q wheel "git+file://$PWD/checkout"
"$python" -m pip -q install --target installed gptl-*-cp310-abi3-*.whl
rm -rf checkout
export PYTHONPATH=$PWD/installed

# These use the package's own library and command, and meet the build tree's library in one process.
"$python" -m pytest -q --basetemp=work "$source"/python/tests/test_{one_tree,load}.py

# The installed command finds the package's libraries, and leaves the program its signals.
# shellcheck disable=SC2016 # The variable is the inner shell's.
installed/bin/gptl run -q -o out bash -c 'trap -p PIPE XFSZ; echo "$KOKKOS_TOOLS_LIBS"' >seen
[[ $(<seen) == "$(pwd -P)/installed/gptl/_stint/lib/libgptl_kokkos.so" ]] || fail "$(<seen)"
installed/bin/gptl report -f html out >page.html
"$build/gptl" report -f html out | diff -q - page.html || fail "the two builds make different pages"
[[ -n ${MPICC:-} ]] || exit 0
"$MPICC" "$source/ctests/modules/mpi/plain_program.c" -o plain
on_ranks 2 installed/bin/gptl run -q -o job ./plain
json_is job/timing.json '[.run.ranks, .run.ranks_with_mpi_wrappers]' '[2,2]'
