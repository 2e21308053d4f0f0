health_scripts = ctests/modules/health/command.sh ctests/modules/health/processes.sh ctests/modules/health/ranks.sh
TESTS += $(health_scripts)
EXTRA_DIST += $(health_scripts) ctests/modules/health/harness.sh ctests/modules/health/subject.c

if HAVE_CMOCKA
health_tests = ctests/modules/health/test_ledger ctests/modules/health/test_causes
check_PROGRAMS += $(health_tests)
TESTS += $(health_tests)
ctests_modules_health_test_ledger_LDADD = $(injected_libs)
ctests_modules_health_test_causes_LDADD = $(injected_libs)
endif
