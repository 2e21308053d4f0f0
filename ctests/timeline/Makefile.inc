timeline_scripts = ctests/timeline/command.sh ctests/timeline/ranks.sh ctests/timeline/trace.sh
TESTS += $(timeline_scripts)
EXTRA_DIST += $(timeline_scripts) ctests/timeline/harness.sh ctests/timeline/job.c \
  ctests/timeline/model.c ctests/timeline/other_clock.c ctests/timeline/read_trace.cjs

if HAVE_CMOCKA
timeline_tests = ctests/timeline/test_steps ctests/timeline/test_trends ctests/timeline/test_trace
check_PROGRAMS += $(timeline_tests)
TESTS += $(timeline_tests)
ctests_timeline_test_steps_LDADD = $(injected_libs)
ctests_timeline_test_trends_LDADD = $(injected_libs)
ctests_timeline_test_trace_LDADD = $(injected_libs)
endif
