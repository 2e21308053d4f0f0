function_scripts = ctests/functions/codec.sh ctests/functions/cxx.sh ctests/functions/filters.sh \
  ctests/functions/fortran.sh ctests/functions/names.sh ctests/functions/ranks.sh \
  ctests/functions/rough.sh ctests/functions/stable_names.sh ctests/functions/templates.sh
TESTS += $(function_scripts)
EXTRA_DIST += $(function_scripts) ctests/functions/harness.sh ctests/functions/allocator.c \
  ctests/functions/library.c ctests/functions/named.c ctests/functions/other_file.c \
  ctests/functions/physics.f90 ctests/functions/ranks.c ctests/functions/rough.c \
  ctests/functions/shapes.cpp ctests/functions/shared.h ctests/functions/templates.cpp

if HAVE_CMOCKA
check_LIBRARIES += ctests/functions/libsubjects.a
ctests_functions_libsubjects_a_SOURCES = ctests/functions/subjects.c ctests/functions/subjects.h
ctests_functions_libsubjects_a_CFLAGS = $(AM_CFLAGS) -finstrument-functions

check_PROGRAMS += ctests/functions/test_hooks
TESTS += ctests/functions/test_hooks
ctests_functions_test_hooks_CPPFLAGS = -I$(srcdir)/ctests/injected $(AM_CPPFLAGS)
ctests_functions_test_hooks_LDADD = ctests/functions/libsubjects.a $(injected_libs)
ctests_functions_test_hooks_LDFLAGS = $(AM_LDFLAGS) -export-dynamic

check_PROGRAMS += ctests/functions/test_cxx_names
TESTS += ctests/functions/test_cxx_names
ctests_functions_test_cxx_names_LDADD = $(injected_libs)
endif
