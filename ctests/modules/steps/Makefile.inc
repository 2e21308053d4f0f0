timeline_scripts = ctests/modules/steps/command.sh ctests/modules/steps/ranks.sh ctests/modules/steps/trace.sh
TESTS += $(timeline_scripts)
EXTRA_DIST += $(timeline_scripts) ctests/modules/steps/harness.sh ctests/modules/steps/job.c \
  ctests/modules/steps/model.c ctests/modules/steps/other_clock.c ctests/modules/steps/read_trace.cjs

if HAVE_CMOCKA
timeline_tests = ctests/modules/steps/test_steps ctests/modules/steps/test_trends ctests/modules/steps/test_trace
check_PROGRAMS += $(timeline_tests)
TESTS += $(timeline_tests)
ctests_modules_steps_test_steps_LDADD = $(injected_libs)
ctests_modules_steps_test_trends_LDADD = $(injected_libs)
ctests_modules_steps_test_trace_LDADD = $(injected_libs)
endif
