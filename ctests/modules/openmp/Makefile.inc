openmp_scripts = ctests/modules/openmp/gcc.sh ctests/modules/openmp/llvm.sh \
  ctests/modules/openmp/unmarked.sh ctests/modules/openmp/views.sh
TESTS += $(openmp_scripts)
EXTRA_DIST += $(openmp_scripts) ctests/modules/openmp/harness.sh ctests/modules/openmp/constructs.c \
  ctests/modules/openmp/lopsided.c ctests/modules/openmp/old_calls.cpp ctests/modules/openmp/other_tool.c \
  ctests/modules/openmp/plugin_host.c ctests/modules/openmp/uneven.f90

if HAVE_CMOCKA
check_PROGRAMS += ctests/modules/openmp/test_teams
TESTS += ctests/modules/openmp/test_teams
ctests_modules_openmp_test_teams_LDADD = $(injected_libs)
endif
