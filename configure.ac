AC_PREREQ([2.69])
AC_INIT([Stint], [0.2.0], [], [stint])
AC_CONFIG_SRCDIR([include/gptl.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects -Wall -Wno-portability])
AM_SILENT_RULES([yes])

INTERFACE_VERSION=8.1.1
AC_SUBST([INTERFACE_VERSION])
AC_DEFINE_UNQUOTED([STINT_INTERFACE_VERSION], ["$INTERFACE_VERSION"],
  [The release of GPTL whose interface this is.])

# GPTL's flags. Where one asks for what every build has, it is accepted and changes nothing.
AC_ARG_ENABLE([fortran], [AS_HELP_STRING([--disable-fortran],
  [leave out libgptlf and the module @<:@default: built if there is a compiler@:>@])])
AC_ARG_ENABLE([debug], [AS_HELP_STRING([--enable-debug], [compile with -g -O0])])
AC_ARG_ENABLE([pthread], [AS_HELP_STRING([--enable-pthread],
  [number all threads in order of first call, as --disable-openmp does])])
AC_ARG_ENABLE([slashproc], [AS_HELP_STRING([--disable-slashproc], [never read /proc])])
AC_ARG_ENABLE([pmpi], [AS_HELP_STRING([--enable-pmpi],
  [put the MPI wrappers in libgptl too, not only in libgptl_pmpi])])
AC_ARG_ENABLE([papi], [AS_HELP_STRING([--enable-papi], [the same as --with-papi])])
AC_ARG_ENABLE([nestedomp], [AS_HELP_STRING([--enable-nestedomp], [nested OpenMP (always on)])])
AC_ARG_ENABLE([collide], [AS_HELP_STRING([--enable-collide], [collision statistics (always on)])])
AC_ARG_ENABLE([double-underscore], [AS_HELP_STRING([--enable-double-underscore],
  [Fortran symbols with two underscores (always there, beside those with one)])])
AC_ARG_ENABLE([inline-threading], [AS_HELP_STRING([--disable-inline-threading],
  [no effect: there is no threading layer to inline])])
AC_ARG_ENABLE([libunwind], [AS_HELP_STRING([--disable-libunwind],
  [no effect: libunwind is never used])])

AC_ARG_ENABLE([initial-exec-tls], [AS_HELP_STRING([--disable-initial-exec-tls],
  [use the default thread-local model: slower, but loadable any number of times (SimGrid)])])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [for developers: fail on warnings])])

AS_IF([test "$enable_debug" = yes], [CFLAGS="$CFLAGS -g -O0" FCFLAGS="$FCFLAGS -g -O0"])
AS_IF([test "$enable_fortran" = no], [FC=no])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_PROG_FC
: ${AR_FLAGS=cr} ${ARFLAGS=cr}
AC_SUBST([ARFLAGS])
AM_PROG_AR
AC_CHECK_TYPE([unsigned __int128], [], [AC_MSG_ERROR([Stint needs a 64-bit target.])])
AC_SEARCH_LIBS([pthread_key_create], [pthread])
AC_SEARCH_LIBS([pthread_atfork], [pthread])
AC_SEARCH_LIBS([dladdr], [dl])
AC_OPENMP

have_fortran=no
AS_IF([test -n "$FC" && test "$FC" != no], [
  AC_LANG_PUSH([Fortran])
  AC_FC_SRCEXT([f90])
  AC_MSG_CHECKING([whether $FC has iso_c_binding])
  AC_LINK_IFELSE([AC_LANG_PROGRAM([], [[      use iso_c_binding]])], [have_fortran=yes])
  AC_MSG_RESULT([$have_fortran])
  AC_OPENMP
  AC_FC_MODULE_FLAG
  AC_FC_MODULE_EXTENSION
  AS_IF([test "$enable_werror" = yes],
    [STINT_ADD_FLAGS([STINT_FCFLAGS], [FCFLAGS], [-Wall -Wextra -Wno-unused-parameter -Werror])])
  STINT_ADD_FLAGS([STINT_LIBRARY_FCFLAGS], [FCFLAGS], [-fno-plt -frecursive])
  AC_LANG_POP([Fortran])
])
AS_IF([test $have_fortran = no], [
  AS_IF([test "$enable_fortran" = yes],
    [AC_MSG_ERROR([Fortran was asked for, and no compiler works. Set FC.])])
  FC=no
])
AS_IF([test $have_fortran = yes], [AC_FC_LIBRARY_LDFLAGS])

LT_INIT

STINT_ADD_FLAGS([STINT_CFLAGS], [CFLAGS], [-std=gnu11])
STINT_ADD_FLAGS([STINT_LIBRARY_CFLAGS], [CFLAGS], [-fvisibility=hidden -fno-plt])
# Merging the hot paths' loads and stores into vectors adds instructions, and makes later loads wait.
STINT_ADD_FLAGS([STINT_LIBRARY_CFLAGS], [CFLAGS], [-fno-tree-slp-vectorize])
# Intel's Skylake decodes a branch anew each time if it touches a 32-byte boundary. Clang has its own spelling.
STINT_ADD_FLAGS([STINT_LIBRARY_CFLAGS], [CFLAGS],
  [-Wa,-mbranches-within-32B-boundaries -mbranches-within-32B-boundaries])
AS_IF([test "$enable_werror" = yes], [STINT_ADD_FLAGS([STINT_CFLAGS], [CFLAGS],
  [-Wall -Wextra -Wconversion -Wshadow -Wmissing-prototypes -Wstrict-prototypes -Werror])])
# as-needed keeps MPI out of the library where CC is mpicc. nodelete keeps the library's thread-exit
# hook in memory after a dlclose.
STINT_ADD_FLAGS([STINT_LIBRARY_LDFLAGS], [LDFLAGS], [-Wl,--as-needed -Wl,-z,nodelete])

AS_IF([test "$enable_pmpi" = yes], [
  AS_IF([test "$with_mpi" = no], [AC_MSG_ERROR([--enable-pmpi needs MPI.])])
  : ${with_mpi:=yes}
])
STINT_PAPI
STINT_MPI
STINT_MPI_FORTRAN
STINT_SECOND_MPI
STINT_CUDA

AC_ARG_WITH([libdw], [AS_HELP_STRING([--without-libdw],
  [name only exported functions @<:@default: use libdw if its headers are found@:>@])])
have_libdw=no
AS_IF([test "$with_libdw" != no], [AC_CHECK_HEADER([elfutils/libdwfl.h], [have_libdw=yes])])
AS_IF([test "$with_libdw" = yes && test $have_libdw = no],
  [AC_MSG_ERROR([libdw was asked for, and elfutils/libdwfl.h is missing.])])
AM_CONDITIONAL([HAVE_LIBDW], [test $have_libdw = yes])

stint_expand() (
  test "$prefix" != NONE || prefix=$ac_default_prefix
  test "$exec_prefix" != NONE || exec_prefix=$prefix
  eval "eval echo \"$1\""
)
stint_libdir=$(stint_expand "$libdir")
stint_to_libdir=$(realpath -m --relative-to="$(stint_expand "$bindir")" "$stint_libdir" 2>/dev/null)
LIBDIR_TO_INCLUDEDIR=$(realpath -m --relative-to="$stint_libdir" "$(stint_expand "$includedir")" 2>/dev/null)
AC_SUBST([LIBDIR_TO_INCLUDEDIR], [${LIBDIR_TO_INCLUDEDIR:-../include}])
AC_SUBST([BINDIR_TO_LIBDIR], [${stint_to_libdir:-../lib}])
AC_DEFINE_UNQUOTED([STINT_BINDIR_TO_LIBDIR], ["$BINDIR_TO_LIBDIR"],
  [Where the command finds the libraries, from its own folder.])
AC_DEFINE_UNQUOTED([STINT_LIBDIR], ["$stint_libdir"], [Where a static copy finds the back ends.])

STINT_PYTHON

numbers_by_openmp=1 reads_proc=1
AS_IF([test "$enable_openmp" = no || test "$enable_pthread" = yes], [numbers_by_openmp=0])
AS_IF([test "$enable_slashproc" = no], [reads_proc=0])
AC_DEFINE_UNQUOTED([STINT_USE_OPENMP], [$numbers_by_openmp], [1 to number threads as OpenMP does.])
AC_DEFINE_UNQUOTED([STINT_USE_PROC], [$reads_proc], [1 to read /proc.])
AS_IF([test "$enable_initial_exec_tls" = no],
  [AC_DEFINE([STINT_DEFAULT_TLS_MODEL], [1], [Define to leave the TLS model to the compiler.])])

AC_CHECK_LIB([cmocka], [_cmocka_run_group_tests],
  [AC_CHECK_HEADER([cmocka.h], [have_cmocka=yes], [], [[
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>]])])

AC_ARG_WITH([jansson], [AS_HELP_STRING([--without-jansson], [an older name for --without-yajl])])
AC_ARG_WITH([yajl], [AS_HELP_STRING([--without-yajl],
  [leave gptl with no command but run @<:@default: all are built if YAJL and zlib are found@:>@])], [], [with_yajl=$with_jansson])
have_yajl=no
AS_IF([test "$with_yajl" != no], [AC_CHECK_HEADER([yajl/yajl_parse.h],
  [AC_CHECK_LIB([yajl], [yajl_complete_parse], [have_yajl=yes YAJL_LIBS=-lyajl])])])
AS_IF([test $have_yajl = yes], [
  AC_CHECK_HEADER([zlib.h], [AC_CHECK_LIB([z], [gzdopen], [ZLIB_LIBS=-lz])])
  test -n "$ZLIB_LIBS" || have_yajl=no
])
AS_IF([test $have_yajl = no && test "$with_yajl" = yes],
  [AC_MSG_ERROR([YAJL was asked for, and it or zlib is missing.])])
AS_IF([test $have_yajl = no && test "$with_yajl" != no],
  [AC_MSG_WARN([YAJL or zlib is missing, so gptl has no command but run.])])
AC_SUBST([YAJL_LIBS])
AC_SUBST([ZLIB_LIBS])
AM_CONDITIONAL([HAVE_YAJL], [test $have_yajl = yes])

AC_CHECK_HEADER([stb/stb_image_write.h], [have_stb=yes])
AM_CONDITIONAL([HAVE_STB], [test "$have_stb" = yes])

AS_IF([test $have_fortran = yes], [PC_LIBS="-lgptlf -lgptl"], [PC_LIBS=-lgptl])
AC_SUBST([PC_LIBS])
AM_CONDITIONAL([HAVE_MPI], [test $have_mpi = yes])
AM_CONDITIONAL([HAVE_SECOND_MPI], [test $have_second_mpi = yes])
AM_CONDITIONAL([BUILDS_SHARED], [test "$enable_shared" = yes])
AM_CONDITIONAL([BUILDS_STATIC], [test "$enable_static" = yes])
AM_CONDITIONAL([HAVE_FORTRAN], [test $have_fortran = yes])
AM_CONDITIONAL([HAVE_MPI_FORTRAN], [test $have_mpi_fortran = yes])
AM_CONDITIONAL([WRAPPERS_IN_LIBGPTL], [test "$enable_pmpi" = yes])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

AC_CONFIG_FILES([Makefile packaging/gptl.pc packaging/gptl-e3sm.pc packaging/gptl-e3sm-long.pc
  packaging/gptl-config.cmake packaging/gptl-config-version.cmake packaging/libgptl.map])
AC_CONFIG_FILES([gptl_replace_fork:e3sm/gptl_replace_fork.in], [chmod +x gptl_replace_fork])
AC_OUTPUT

AC_MSG_NOTICE([Stint $PACKAGE_VERSION: MPI $have_mpi, second MPI $have_second_mpi, Fortran $have_fortran, PAPI $have_papi, CUDA $have_cuda, libdw $have_libdw, YAJL $have_yajl, Python $have_python, prefix $prefix])
