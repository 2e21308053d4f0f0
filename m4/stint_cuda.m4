# STINT_CUDA
# Finds a CUDA toolkit's headers, with CUPTI's and NVTX's, and sets have_cuda and have_nvcc. The back end
# is plain C, and links nothing of the toolkit; only the examples need nvcc or the runtime.
AC_DEFUN([STINT_CUDA], [
  AC_ARG_WITH([cuda], [AS_HELP_STRING([--with-cuda@<:@=PREFIX@:>@],
    [build the CUPTI and NVTX back end @<:@default: if CUDA 12 or later is found@:>@])])
  AC_ARG_VAR([NVCC], [the CUDA compiler, for the examples])
  have_cuda=no have_nvcc=no
  AS_CASE([$with_cuda],
    [no], [stint_prefixes=],
    [yes | ""], [
      stint_nvcc=`command -v "${NVCC:-nvcc}" 2>/dev/null`
      stint_prefixes="$CUDA_HOME $CUDA_PATH $CUDA_ROOT ${stint_nvcc%/bin/*} /usr/local/cuda /opt/cuda"],
    [stint_prefixes=$with_cuda])
  AS_IF([test "$enable_shared" = no], [stint_prefixes=])

  stint_saved_cppflags=$CPPFLAGS
  for stint_prefix in $stint_prefixes; do
    test -d "$stint_prefix" || continue
    CUDA_CPPFLAGS= CUDA_LIBDIR= stint_cupti_libdir=
    for stint_root in "$stint_prefix" "$stint_prefix/extras/CUPTI" "$stint_prefix"/targets/*; do
      test "$stint_root" != /usr && test -d "$stint_root/include" &&
        CUDA_CPPFLAGS="$CUDA_CPPFLAGS -isystem $stint_root/include"
      for stint_folder in "$stint_root/lib64" "$stint_root/lib" "$stint_root"/lib/*-linux-gnu; do
        test -e "$stint_folder/libcupti.so" && stint_cupti_libdir=$stint_folder
        test -e "$stint_folder/libcudart.so" && CUDA_LIBDIR=$stint_folder
      done
    done
    CPPFLAGS="$stint_saved_cppflags $CUDA_CPPFLAGS"
    AC_MSG_CHECKING([for CUDA, CUPTI and NVTX in $stint_prefix])
    AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[
#include <cupti_activity.h>
#include <nvtx3/nvToolsExt.h>
#if CUDA_VERSION < 12000
#error too old
#endif]])], [have_cuda=yes])
    AC_MSG_RESULT([$have_cuda])
    test $have_cuda = yes && break
  done
  CPPFLAGS=$stint_saved_cppflags

  AS_IF([test $have_cuda = yes], [
    AC_DEFINE_UNQUOTED([STINT_CUPTI_LIBDIR], ["$stint_cupti_libdir"],
      [Where CUPTI is looked for when the loader does not find it.])
    AC_PATH_PROG([NVCC], [nvcc], [], [$stint_prefix/bin])
    AS_IF([test -n "$NVCC"], [have_nvcc=yes])
  ], [
    CUDA_CPPFLAGS= CUDA_LIBDIR=
    AS_IF([test -n "$with_cuda" && test "$with_cuda" != no], [AC_MSG_ERROR(
      [CUDA was asked for. It needs shared libraries, and CUDA 12 or later with CUPTI and NVTX.])])
  ])
  AC_SUBST([CUDA_CPPFLAGS])
  AC_SUBST([CUDA_LIBDIR])
  AC_SUBST([CUPTI_LIBDIR], [$stint_cupti_libdir])
  AM_CONDITIONAL([HAVE_CUDA], [test $have_cuda = yes])
  AM_CONDITIONAL([HAVE_CUDA_RUNTIME], [test -n "$CUDA_LIBDIR"])
  AM_CONDITIONAL([HAVE_NVCC], [test $have_nvcc = yes])
])
