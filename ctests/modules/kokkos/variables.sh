#!/usr/bin/env bash
# Each release of Kokkos is offered Stint in the variable that it wants, unless the user has named another tool.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
need_shared_libraries
unset "${!KOKKOS_@}"
export KOKKOS_OTHER=kept
$CC "$source/ctests/modules/kokkos/asker.c" -o old
$CC "$source/ctests/modules/kokkos/asker.c" -o new -DNEW
run=("$build/gptl" run -q)

# sees ANSWERS COMMAND...
sees() {
    local seen
    seen=$("${@:2}")
    [[ $seen == "$1[kept]" ]] || fail "${*:2} sees $seen"
}

sees '[libgptl_kokkos.so]' "${run[@]}" ./old
sees '[unset][libgptl_kokkos.so]' "${run[@]}" ./new
sees '[unset][libgptl_kokkos.so]' "${run[@]}" bash -c './new; true'
sees '[unset][theirs]' env KOKKOS_TOOLS_LIBS=theirs "${run[@]}" ./new
sees '[theirs][unset]' env KOKKOS_PROFILE_LIBRARY=theirs "${run[@]}" ./new
sees '[unset]' env KOKKOS_TOOLS_LIBS= "${run[@]}" ./old

# A script or an argument may name a tool after gptl run has named its own.
sees '[theirs][unset]' "${run[@]}" env KOKKOS_PROFILE_LIBRARY=theirs ./new
sees '[unset][theirs]' "${run[@]}" env KOKKOS_TOOLS_LIBS=theirs ./new
sees '[theirs]' "${run[@]}" env KOKKOS_PROFILE_LIBRARY=theirs ./old
getconf GNU_LIBC_VERSION >/dev/null 2>&1 || exit 0
sees '[unset]' "${run[@]}" ./old --kokkos-tools-library=theirs
