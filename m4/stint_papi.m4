# STINT_PAPI
# Finds papi.h, and sets have_papi. The library is loaded at run time; only tests and benchmarks link it.
AC_DEFUN([STINT_PAPI], [
  AC_ARG_WITH([papi], [AS_HELP_STRING([--with-papi@<:@=PREFIX@:>@],
    [count events with PAPI @<:@default: if it is found@:>@])], [], [with_papi=$enable_papi])
  have_papi=no have_sde=no stint_papi_libdir=
  AS_CASE([$with_papi], [yes | no | ""], [], [
    PAPI_CPPFLAGS="-isystem $with_papi/include"
    stint_papi_libdir=$with_papi/lib
    test -e "$with_papi/lib64/libpapi.so" && stint_papi_libdir=$with_papi/lib64
    PAPI_LDFLAGS="-L$stint_papi_libdir -Wl,-rpath,$stint_papi_libdir"])
  AS_IF([test "$with_papi" != no], [
    stint_saved_cppflags=$CPPFLAGS
    CPPFLAGS="$CPPFLAGS $PAPI_CPPFLAGS"
    AC_CHECK_HEADER([papi.h], [have_papi=yes])
    AC_CHECK_HEADER([sde_lib.h], [have_sde=$have_papi])
    CPPFLAGS=$stint_saved_cppflags
    AS_IF([test -n "$with_papi" && test $have_papi = no],
      [AC_MSG_ERROR([PAPI was asked for, and papi.h is missing. Use --with-papi=PREFIX.])])
  ])
  stint_has_papi=0
  AS_IF([test $have_papi = yes], [stint_has_papi=1])
  AC_DEFINE_UNQUOTED([STINT_HAS_PAPI], [$stint_has_papi], [1 if events can be counted with PAPI.])
  AC_DEFINE_UNQUOTED([STINT_PAPI_LIBDIR], ["$stint_papi_libdir"],
    [Where PAPI is looked for when the loader does not find it.])
  AC_SUBST([PAPI_CPPFLAGS])
  AC_SUBST([PAPI_LDFLAGS])
  AM_CONDITIONAL([HAVE_PAPI], [test $have_papi = yes])
  AM_CONDITIONAL([HAVE_PAPI_SDE], [test $have_sde = yes])
])
