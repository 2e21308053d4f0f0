function_scripts = ctests/modules/functions/codec.sh ctests/modules/functions/cxx.sh ctests/modules/functions/filters.sh \
  ctests/modules/functions/fortran.sh ctests/modules/functions/names.sh ctests/modules/functions/ranks.sh \
  ctests/modules/functions/rough.sh ctests/modules/functions/stable_names.sh ctests/modules/functions/templates.sh
TESTS += $(function_scripts)
EXTRA_DIST += $(function_scripts) ctests/modules/functions/harness.sh ctests/modules/functions/allocator.c \
  ctests/modules/functions/library.c ctests/modules/functions/named.c ctests/modules/functions/other_file.c \
  ctests/modules/functions/physics.f90 ctests/modules/functions/ranks.c ctests/modules/functions/rough.c \
  ctests/modules/functions/shapes.cpp ctests/modules/functions/shared.h ctests/modules/functions/templates.cpp

if HAVE_CMOCKA
check_LIBRARIES += ctests/modules/functions/libsubjects.a
ctests_modules_functions_libsubjects_a_SOURCES = ctests/modules/functions/subjects.c ctests/modules/functions/subjects.h
ctests_modules_functions_libsubjects_a_CFLAGS = $(AM_CFLAGS) -finstrument-functions

check_PROGRAMS += ctests/modules/functions/test_hooks
TESTS += ctests/modules/functions/test_hooks
ctests_modules_functions_test_hooks_CPPFLAGS = -I$(srcdir)/ctests/injected $(AM_CPPFLAGS)
ctests_modules_functions_test_hooks_LDADD = ctests/modules/functions/libsubjects.a $(injected_libs)
ctests_modules_functions_test_hooks_LDFLAGS = $(AM_LDFLAGS) -export-dynamic

check_PROGRAMS += ctests/modules/functions/test_cxx_names
TESTS += ctests/modules/functions/test_cxx_names
ctests_modules_functions_test_cxx_names_LDADD = $(injected_libs)
endif
