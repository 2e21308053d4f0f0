# shellcheck shell=bash
# For the tests and the benchmarks. KOKKOS_FLAGS may hold the flags that compile and link with a Kokkos.
# The default is Debian's.
read -ra kokkos_flags <<<"${KOKKOS_FLAGS:--isystem /usr/include/trilinos -ltrilinos_kokkoscore}"

has_kokkos() {
    echo '#include <Kokkos_Macros.hpp>' | "${CXX:-g++}" -E - "${kokkos_flags[@]}" >/dev/null 2>&1
}

# compile_with_kokkos ARGUMENT...
compile_with_kokkos() {
    "${CXX:-g++}" -std=c++17 "$@" "${kokkos_flags[@]}"
}
