# STINT_ADD_FLAGS(VARIABLE, FLAGS-VARIABLE, FLAGS)
# Adds to VARIABLE each flag with which the current language still links a program.
AC_DEFUN([STINT_ADD_FLAGS], [
  for stint_flag in $3; do
    AC_MSG_CHECKING([whether the _AC_LANG compiler takes $stint_flag])
    stint_saved_flags=$$2
    $2="$$2 $stint_flag"
    AC_LINK_IFELSE([AC_LANG_PROGRAM()], [stint_works=yes $1="$$1 $stint_flag"], [stint_works=no])
    $2=$stint_saved_flags
    AC_MSG_RESULT([$stint_works])
  done
  AC_SUBST([$1])
])
