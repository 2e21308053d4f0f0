site_scripts = ctests/modules/sites/callers.sh ctests/modules/sites/stored.sh ctests/modules/sites/stuck.sh
TESTS += $(site_scripts)
EXTRA_DIST += $(site_scripts) ctests/modules/sites/layered.c ctests/modules/sites/layered.F90 \
  ctests/modules/sites/deadlock.c

if HAVE_CMOCKA
site_tests = ctests/modules/sites/test_search ctests/modules/sites/test_rows
check_PROGRAMS += $(site_tests)
TESTS += $(site_tests)
ctests_modules_sites_test_search_LDADD = $(injected_libs)
ctests_modules_sites_test_rows_LDADD = $(injected_libs)
endif
