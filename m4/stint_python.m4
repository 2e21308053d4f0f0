# STINT_PYTHON
# Finds a Python from 3.10 on that has its headers. Sets have_python, PYTHON_CPPFLAGS and gptlpydir.
AC_DEFUN([STINT_PYTHON], [
  AC_ARG_VAR([PYTHON], [the Python for which the module gptl is installed])
  AC_ARG_WITH([python], [AS_HELP_STRING([--without-python],
    [leave out the Python module @<:@default: built if Python's headers are found@:>@])])
  AC_ARG_WITH([python-dir], [AS_HELP_STRING([--with-python-dir=FOLDER],
    [install the Python module there @<:@default: Python's own folder under the prefix@:>@])])
  AS_CASE([$with_python], [yes | no | ""], [], [PYTHON=$with_python])
  have_python=no PYTHON_CPPFLAGS=
  AS_IF([test "$with_python" != no && test "$enable_shared" = yes], [
    : ${PYTHON:=python3}
    AC_MSG_CHECKING([for the headers of $PYTHON])
    stint_saved_cppflags=$CPPFLAGS
    PYTHON_CPPFLAGS="-isystem `$PYTHON -c 'import sysconfig; print(sysconfig.get_path("include"))' 2>/dev/null`"
    CPPFLAGS="$CPPFLAGS $PYTHON_CPPFLAGS"
    test "$PYTHON_CPPFLAGS" = "-isystem " ||
    AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#define Py_LIMITED_API 0x030A0000
#include <Python.h>]], [[return Py_TPFLAGS_DISALLOW_INSTANTIATION;]])], [have_python=yes])
    CPPFLAGS=$stint_saved_cppflags
    AC_MSG_RESULT([$have_python])
  ])
  AS_IF([test $have_python = no], [
    AS_IF([test -n "$with_python" && test "$with_python" != no],
      [AC_MSG_ERROR([The Python module was asked for. It needs shared libraries, and Python 3.10 or later with its headers.])])
    PYTHON_CPPFLAGS=
  ], [test -z "$with_python_dir"], [
    # A folder that this Python searches is best, if it has one under the prefix.
    with_python_dir='${exec_prefix}'/`$PYTHON -c '[
import site, sys
prefix = sys.argv[1].rstrip("/") + "/"
searched = [folder[len(prefix):] for folder in site.getsitepackages() if folder.startswith(prefix + "lib")]
print((searched + ["lib/python%d.%d/site-packages" % sys.version_info[:2]])[0])]' "$(stint_expand '${exec_prefix}')"`
  ])
  AC_SUBST([gptlpydir], [$with_python_dir/gptl])
  AC_SUBST([PYTHON_CPPFLAGS])
  AM_CONDITIONAL([HAVE_PYTHON], [test $have_python = yes])
])
