# shellcheck shell=bash
# For bench/run: the Python module and the Kokkos tool.

group_python() {
    local python
    [[ -e ${programs:?}/../python/site.stamp ]] || return 0
    python=$(sed -n 's/^PYTHON = //p' "$programs/../Makefile")
    PYTHONPATH=$programs/../python/site "$python" -B "${here:?}/python.py"
}

group_kokkos() {
    # shellcheck source=examples/kokkos.sh
    . "$here/../examples/kokkos.sh"
    has_kokkos || return 0
    [[ $programs/kokkos -nt $here/kokkos.cpp ]] || compile_with_kokkos -O2 "$here/kokkos.cpp" -o "$programs/kokkos"
    "$programs/../gptl" run -q "$programs/kokkos"
}
