# shellcheck shell=bash
# For ./dev: the builds for other processors, compilers, C libraries and MPIs. prepare_platform fetches
# what one needs into build/platforms, or fails with the reason in `lacking`.
# shellcheck disable=SC2034,SC2154 # ./dev shares these variables.

platforms=$root/build/platforms

# private_apt FOLDER ARGUMENT...: downloads there with lists of its own, so the system stays as it is.
private_apt() {
    mkdir -p "$1/lists/partial"
    (cd "$1" && apt-get -qq -o "Dir::State::lists=$1/lists" -o "Dir::Cache=$1" -o Dir::State::status=/dev/null "${@:2}")
}

# By build: Debian's name for the processor, the compiler's and QEMU's.
declare -A processors=([aarch64]='arm64 aarch64 aarch64' [power]='ppc64el powerpc64le ppc64le')

# Sets `target` to the compiler's prefix, `foreign` to Debian's cmocka for it, and `emulator`.
choose_processor() {
    local compiler qemu
    read -r architecture compiler qemu <<<"${processors[$1]}"
    target=$compiler-linux-gnu foreign=$platforms/$1/usr
    emulator="qemu-$qemu -L /usr/$target -E LD_LIBRARY_PATH=$foreign/lib/$target"
}

prepare_processor() {
    local package folder=$platforms/$1
    choose_processor "$1"
    lacking="qemu-user, the cross compiler or its cmocka is missing"
    [[ $(uname -m) == x86_64 ]] && is_debian &&
        try_to_install qemu-user: "gcc-$target:" "libc6-dev-$architecture-cross:" || return
    [[ ! -e $foreign/include/cmocka.h ]] || return 0
    local options=(-o "APT::Architecture=$architecture" -o "APT::Architectures::=$architecture")
    {
        private_apt "$folder" "${options[@]}" update
        private_apt "$folder" "${options[@]}" download libcmocka-dev libcmocka0 &&
            for package in "$folder"/*.deb; do dpkg -x "$package" "$folder"; done
    } >"build/$1.log" 2>&1
}

prepare_flang() {
    lacking="flang-19 is not installed"
    try_to_install flang-19:flang-new-19
}

# musl_library NAME ARGUMENT...: compiles a static library.
musl_library() {
    musl-gcc -w -O1 -fPIC -c -Iinclude "${@:2}" && ar cr "lib/lib$1.a" ./*.o && rm ./*.o
}

# Debian has no libraries for musl, so those that the command and the tests need come from its sources.
build_musl_libraries() {
    local archive options=(-o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=/dev/null)
    # shellcheck disable=SC2016 # Apt's variables.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Label: Debian' |
        grep -v -- -updates | sort -u >sources.list
    private_apt "$PWD" "${options[@]}" update &&
        private_apt "$PWD" "${options[@]}" source --download-only cmocka yajl zlib || return
    mkdir -p include/yajl lib
    for archive in cmocka yajl zlib; do
        mkdir -p $archive && tar -C $archive --strip-components 1 -xf "$archive"_*.orig.tar.*[z2] || return
    done
    ln -sf /usr/include/{linux,asm-generic,"$(gcc -dumpmachine)"/asm} include
    cp cmocka/include/cmocka.h zlib/{zlib,zconf}.h include && cp /usr/include/yajl/*.h include/yajl &&
        musl_library z -DHAVE_UNISTD_H zlib/*.c && musl_library yajl yajl/src/*.c &&
        musl_library cmocka -Icmocka/include -DHAVE_{SIGNAL_H,STRINGS_H,INTTYPES_H,SIGLONGJMP,GCC_THREAD_LOCAL_STORAGE} \
            cmocka/src/cmocka.c
}

prepare_musl() {
    lacking="musl-tools is not installed, or Debian's sources cannot be fetched"
    is_debian && try_to_install musl-tools:musl-gcc || return
    mkdir -p "$platforms/musl"
    [[ -e $platforms/musl/lib/libcmocka.a ]] || (cd "$platforms/musl" && build_musl_libraries) >build/musl.log 2>&1 || return
    # The tests compile with CC alone, so it must find these by itself.
    write_tool "$platforms/musl/musl-cc" "exec musl-gcc -isystem $platforms/musl/include -L$platforms/musl/lib \"\$@\""
}

# write_tool PATH LINE...
write_tool() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' '#!/bin/sh' "${@:2}" >"$1"
    chmod +x "$1"
}

# By build: conda-forge's package.
declare -A conda_mpis=([openmpi5]=openmpi=5 [mpich5]=mpich=5 [mpich3]=mpich=3.4 [intel]=impi_rt)

# Makes tools/mpicc and its siblings, which use the system's compilers and find their MPI at run time.
prepare_conda_mpi() {
    local tool compiler flags headers mpi=$platforms/$1/mpi tools=$platforms/$1/tools
    lacking="micromamba is not installed, or cannot fetch ${conda_mpis[$1]} from conda-forge"
    [[ -x $mpi/bin/mpiexec ]] ||
        micromamba create -q -y -p "$mpi" --override-channels -c conda-forge "${conda_mpis[$1]}" >"build/$1.log" 2>&1 || return
    # GCC takes MPICH's MPI_STATUSES_IGNORE, which is the address 1, for an array that is too short.
    mkdir -p "$tools"
    [[ -e $tools/mpi.h ]] ||
        printf '%s\n' '#pragma GCC diagnostic ignored "-Wstringop-overflow"' '#include_next <mpi.h>' >"$tools/mpi.h"
    for tool in mpicc:gcc mpicxx:g++ mpifort:gfortran; do
        compiler=${tool#*:} tool=${tool%:*}
        if [[ $1 == intel ]]; then
            # Intel's runtime comes with no headers, and has MPICH's binary interface, but not that of its Fortran modules.
            headers=$(mpicc.mpich -show | grep -om1 -- '-I[^ ]*' | head -n 1) || return
            mkdir -p "$mpi/headers" && ln -sf "${headers#-I}"/*.h "$mpi/headers"
            flags="-I$mpi/headers -L$mpi/lib -lmpifort -lmpi"
        else
            flags=$("$mpi/bin/$tool" -show | cut -d ' ' -f 2-)
        fi
        flags="-I$tools $flags -Wl,-rpath,$mpi/lib"
        write_tool "$tools/$tool" "[ \"\$1\" != -show ] || exec echo $compiler $flags" "exec $compiler \"\$@\" $flags"
    done
    write_tool "$tools/mpiexec" "export I_MPI_ROOT=$mpi I_MPI_FABRICS=shm I_MPI_PIN=0" \
        "exec $mpi/bin/mpiexec \"\$@\""
}

# prepare_platform BUILD
prepare_platform() {
    mkdir -p "$platforms"
    case $1 in
    aarch64 | power) prepare_processor "$1" ;;
    flang | musl) "prepare_$1" ;;
    openmpi5 | mpich5 | mpich3 | intel) prepare_conda_mpi "$1" ;;
    esac
}
