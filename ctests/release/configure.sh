#!/usr/bin/env bash
# configure understands Intel's and Cray's compiler wrappers, which are played here over this build's
# MPI, and never pairs one MPI's C with another's Fortran.
# shellcheck source=ctests/harness.sh
. "${srcdir:?}/ctests/harness.sh"
once_is_enough "configure several times"
need_program ftests/mpi_program "MPI for Fortran"
need_command autoconf

# The macros alone take a fraction of the whole script's time.
cat >configure.ac <<END
m4_include([$source/m4/stint_mpi.m4])
AC_INIT([trial], [1])
AC_PROG_CC
AC_PROG_FC
AC_FC_SRCEXT([f90])
have_fortran=yes
STINT_MPI
STINT_MPI_FORTRAN
echo "found \$have_mpi \$have_mpi_fortran \${MPIFC##*/}. \$MPI_LIBS"
END
autoconf

# play NAME: makes standard input a program.
play() {
    mkdir -p "$(dirname "$1")"
    { echo '#!/bin/sh' && cat; } >"$1"
    chmod +x "$1"
}

configure() {
    env -u MPICC -u MPIEXEC ./configure -q "CC=$CC" "FC=$FC" "$@" >out 2>&1
}

quoted() {
    sed -E 's/ -([IL])([^ ]+)/ -\1"\2"/g' <<<" $*"
}

play intel/mpiicx <<<"echo 'icx $(quoted "$MPI_CPPFLAGS $MPI_LIBS") -Xlinker -rpath -Xlinker \"/intel/lib\"'"
play intel/mpiifx <<<"echo 'ifx $(quoted "$MPI_FCFLAGS $MPI_FCLIBS")'"
configure "MPICC=$PWD/intel/mpiicx" || fail "$(<out)"
contains out 'found yes yes mpiifx. '
contains out ' -Wl,-rpath -Wl,/intel/lib'

# cray_wrapper COMPILER FLAGS
cray_wrapper() {
    echo "case \$1 in -show) exit 1 ;; --cray-print-opts=all) echo $2 ;; *) exec $1 \"\$@\" $2 ;; esac"
}
cray_wrapper "$CC" "$MPI_CPPFLAGS $MPI_LIBS" | play cray/cc
cray_wrapper "$FC" "$MPI_FCFLAGS $MPI_FCLIBS" | play cray/ftn
configure "MPICC=$PWD/cray/cc" || fail "$(<out)"
contains out "found yes yes ftn.  ${MPI_LIBS# }"

# Another MPI's Fortran wrapper is first in PATH, and even beside the C wrapper.
mkdir other
echo 'int PMPI_Comm_rank(void) { return 0; }' | $CC -shared -fPIC -x c - -o other/libother.so
play other/mpifort <<<"echo f95 -L$PWD/other -lother $MPI_FCFLAGS $MPI_FCLIBS"
PATH=$PWD/other:$PATH configure "CC=$PWD/cray/cc" "FC=$PWD/cray/ftn" || fail "$(<out)"
contains out 'found yes yes . '
cp intel/mpiicx other/mpicc
configure "MPICC=$PWD/other/mpicc" || fail "$(<out)"
contains out 'libother.so. That Fortran is not used'
contains out 'found yes no '
configure "MPICC=$PWD/intel/mpiicx" "MPIFC=$PWD/other/mpifort" && fail "two MPIs were paired: $(<out)"
contains out 'Set MPICC, MPIFC and FC to those of one MPI'
