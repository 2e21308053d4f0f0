# STINT_WRAPPER_FLAGS(WRAPPER, COMPILE-VARIABLE, LINK-VARIABLE)
# Asks an MPI compiler wrapper for its flags, so that the chosen compiler builds everything. Cray's
# wrappers have an option of their own for that. Intel's quote their paths, and use -Xlinker.
AC_DEFUN([STINT_WRAPPER_FLAGS], [
  stint_words=$($1 -show 2>/dev/null) || stint_words=$($1 --cray-print-opts=all 2>/dev/null)
  for stint_word in $(AS_ECHO(["$stint_words"]) | sed "s/[[\"']]//g; s/-Xlinker  */-Wl,/g"); do
    AS_CASE([$stint_word],
      [-I*|-D*], [$2="$$2 $stint_word"],
      [-L*|-l*|-Wl,*|-pthread|*.so|*.a], [$3="$$3 $stint_word"])
  done
])

# STINT_TRY_MPI_C(CPPFLAGS, LIBS): sets have_mpi.
AC_DEFUN([STINT_TRY_MPI_C], [
  stint_saved_CPPFLAGS=$CPPFLAGS stint_saved_LIBS=$LIBS
  CPPFLAGS="$CPPFLAGS $1" LIBS="$2 $LIBS"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <mpi.h>]], [[return PMPI_Init(0, 0);]])],
    [have_mpi=yes], [have_mpi=no])
  CPPFLAGS=$stint_saved_CPPFLAGS LIBS=$stint_saved_LIBS
])

# STINT_MPI_SIBLING(VARIABLE, NAMES): finds a tool that belongs with MPI's C wrapper. It lies in the
# same folder and has the same ending, as mpifort.mpich does with mpicc.mpich.
AC_DEFUN([STINT_MPI_SIBLING], [
  stint_c_wrapper=$(set -- ${MPICC:-$CC}; command -v "$[1]")
  stint_ending=$(basename "$stint_c_wrapper" | sed -n 's/^mpi[[a-z]]*//p')
  for stint_name in $2; do
    stint_tool=${stint_c_wrapper%/*}/$stint_name$stint_ending
    AS_IF([test -z "$$1" && test -x "$stint_tool"], [$1=$stint_tool])
  done
])

# STINT_MPI_LIBRARY(LIBS, VARIABLE): sets it to the file from which the current language's compiler
# takes MPI, or to nothing if the linker does not say.
AC_DEFUN([STINT_MPI_LIBRARY], [
  stint_saved_LIBS=$LIBS
  LIBS="-Wl,-u,PMPI_Comm_rank -Wl,-y,PMPI_Comm_rank $1 $LIBS"
  AC_LANG_CONFTEST([AC_LANG_PROGRAM([], [])])
  $2=$(eval "$ac_link" 2>&1 5>&AS_MESSAGE_LOG_FD |
    sed -n 's/: [[a-z ]]*definition of PMPI_Comm_rank.*//p' | sed 's/.*: //; s/(.*//; q')
  test -z "$$2" || $2=$(readlink -f "$$2")
  LIBS=$stint_saved_LIBS
  rm -f conftest$ac_exeext conftest.$ac_ext
])

# STINT_MPI: finds MPI for C, in $CC itself or through $MPICC.
# Sets have_mpi, MPI_CPPFLAGS, MPI_LIBS and MPIEXEC.
AC_DEFUN([STINT_MPI], [
  AC_ARG_VAR([MPICC], [MPI's C compiler wrapper, if CC is not one])
  AC_ARG_WITH([mpi], [AS_HELP_STRING([--with-mpi@<:@=PREFIX@:>@],
    [require MPI, for the summary over ranks @<:@default: if found@:>@])], [], [with_mpi=check])
  AC_ARG_WITH([mpiexec], [AS_HELP_STRING([--with-mpiexec=COMMAND],
    [launch the parallel tests with this, such as srun])], [MPIEXEC=$withval])
  AS_CASE([$with_mpi], [yes|no|check], [], [MPICC=${MPICC:-$with_mpi/bin/mpicc}])

  have_mpi=no MPI_CPPFLAGS= MPI_LIBS=
  AS_IF([test "$with_mpi" != no], [
    AC_MSG_CHECKING([for MPI])
    AS_IF([test -z "$MPICC"], [STINT_TRY_MPI_C([], [])])
    AS_IF([test $have_mpi = no], [
      AS_CASE([${CC%% *}], [icx|*/icx], [stint_wrappers='mpiicx mpicc'], [stint_wrappers='mpicc mpiicx'])
      for stint_wrapper in $stint_wrappers; do
        test -n "$MPICC" || ! command -v $stint_wrapper >/dev/null 2>&1 || MPICC=$stint_wrapper
      done
      : ${MPICC:=mpicc}
      STINT_WRAPPER_FLAGS([$MPICC], [MPI_CPPFLAGS], [MPI_LIBS])
      STINT_TRY_MPI_C([$MPI_CPPFLAGS], [$MPI_LIBS])
    ])
    AC_MSG_RESULT([$have_mpi, with ${MPICC:-$CC}])
    AS_IF([test $have_mpi = no && test "$with_mpi" != check],
      [AC_MSG_ERROR([MPI was asked for, and none works. Set MPICC to its C compiler wrapper.])])
  ])
  AS_IF([test $have_mpi = yes], [
    STINT_MPI_SIBLING([MPIEXEC], [mpiexec mpirun])
    # Cray's launchers lie elsewhere.
    AC_CHECK_PROGS([MPIEXEC], [mpiexec mpirun srun])
  ], [MPI_CPPFLAGS= MPI_LIBS=])
  AC_SUBST([MPI_CPPFLAGS])
  AC_SUBST([MPI_LIBS])
  AC_SUBST([MPIEXEC])
])

# STINT_MPI_FORTRAN: finds MPI's Fortran bindings, for the wrappers, examples and tests. They must be
# those of the MPI that C has. Sets have_mpi_fortran, MPI_FCFLAGS and MPI_FCLIBS.
AC_DEFUN([STINT_MPI_FORTRAN], [
  AC_ARG_VAR([MPIFC], [MPI's Fortran compiler wrapper, if FC is not one])
  have_mpi_fortran=no MPI_FCFLAGS= MPI_FCLIBS=
  AS_IF([test $have_mpi = yes && test $have_fortran = yes], [
    AC_MSG_CHECKING([for the module mpi_f08])
    STINT_MPI_LIBRARY([$MPI_LIBS], [stint_c_library])
    AC_LANG_PUSH([Fortran])
    STINT_MPI_LIBRARY([], [stint_fortran_library])
    stint_fortran_was_chosen=$MPIFC$stint_fortran_library
    AS_IF([test -z "$stint_fortran_was_chosen"], [
      AS_CASE([${MPICC:-$CC}],
        [*mpiicx*], [stint_names='mpiifx mpiifort'],
        [*mpiicc*], [stint_names='mpiifort mpiifx'],
        [cc|*/cc|cc\ *|*/cc\ *], [stint_names=ftn],
        [stint_names='mpifort mpif90'])
      STINT_MPI_SIBLING([MPIFC], [$stint_names])
    ])
    AS_IF([test -n "$MPIFC"], [STINT_WRAPPER_FLAGS([$MPIFC], [MPI_FCFLAGS], [MPI_FCLIBS])])
    AS_IF([test -z "$stint_fortran_library"], [STINT_MPI_LIBRARY([$MPI_FCLIBS], [stint_fortran_library])])
    stint_saved_FCFLAGS=$FCFLAGS stint_saved_LIBS=$LIBS
    FCFLAGS="$FCFLAGS $MPI_FCFLAGS" LIBS="$MPI_FCLIBS $LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([], [[
      use mpi_f08
      call MPI_Init()]])], [have_mpi_fortran=yes])
    FCFLAGS=$stint_saved_FCFLAGS LIBS=$stint_saved_LIBS
    AC_LANG_POP([Fortran])
    AC_MSG_RESULT([$have_mpi_fortran, with ${MPIFC:-$FC}])
    AS_IF([test -n "$stint_c_library" && test -n "$stint_fortran_library" &&
           test "$stint_c_library" != "$stint_fortran_library"], [
      stint_clash="C has the MPI $stint_c_library, and Fortran $stint_fortran_library."
      AS_IF([test -n "$stint_fortran_was_chosen"],
        [AC_MSG_ERROR([$stint_clash Set MPICC, MPIFC and FC to those of one MPI.])])
      AC_MSG_WARN([$stint_clash That Fortran is not used; set MPIFC.])
      have_mpi_fortran=no MPI_FCFLAGS= MPI_FCLIBS=
    ])
  ])
  AC_SUBST([MPI_FCFLAGS])
  AC_SUBST([MPI_FCLIBS])
])

# STINT_MPI_FAMILY(CPPFLAGS, VARIABLE): sets it to openmpi, mpich or other.
AC_DEFUN([STINT_MPI_FAMILY], [
  stint_saved_CPPFLAGS=$CPPFLAGS
  CPPFLAGS="$1 $CPPFLAGS"
  $2=other
  AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <mpi.h>]], [[return OPEN_MPI;]])], [$2=openmpi],
    [AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <mpi.h>]], [[return MPICH;]])], [$2=mpich])])
  CPPFLAGS=$stint_saved_CPPFLAGS
])

# STINT_SECOND_MPI: finds an MPI of the other family. Only its header is needed.
# Sets have_second_mpi and SECOND_MPI_CPPFLAGS.
AC_DEFUN([STINT_SECOND_MPI], [
  AC_ARG_WITH([second-mpi], [AS_HELP_STRING([--with-second-mpi@<:@=MPICC@:>@],
    [serve both Open MPI and the MPICH family, given the compiler wrapper of the other
     @<:@default: if found@:>@])], [], [with_second_mpi=check])
  have_second_mpi=no SECOND_MPI_CPPFLAGS=
  AS_IF([test $have_mpi = yes && test "$with_second_mpi" != no], [
    AC_MSG_CHECKING([for an MPI of the other family])
    STINT_MPI_FAMILY([$MPI_CPPFLAGS], [stint_first_family])
    AS_CASE([$with_second_mpi],
      [yes|check], [set -- mpicc.openmpi mpicc.mpich mpicc /usr/lib64/openmpi/bin/mpicc /usr/lib64/mpich/bin/mpicc],
      [set -- "$with_second_mpi"])
    for stint_wrapper; do
      stint_flags= stint_libs= stint_family=other
      STINT_WRAPPER_FLAGS([$stint_wrapper], [stint_flags], [stint_libs])
      AS_IF([test -n "$stint_flags"], [STINT_MPI_FAMILY([$stint_flags], [stint_family])])
      AS_IF([test $stint_family != other && test $stint_family != $stint_first_family],
        [have_second_mpi=yes SECOND_MPI_CPPFLAGS=$stint_flags; break])
    done
    AS_IF([test $have_second_mpi = yes], [AC_MSG_RESULT([$stint_wrapper])], [AC_MSG_RESULT([no])])
  ])
  AS_IF([test $have_second_mpi = yes],
    [AC_DEFINE([HAVE_SECOND_MPI], [1], [Define if two families of MPIs are served.])],
    [test "$with_second_mpi" != no && test "$with_second_mpi" != check],
    [AC_MSG_ERROR([A second MPI was asked for, and none of the other family was found.])])
  AC_SUBST([SECOND_MPI_CPPFLAGS])
])
