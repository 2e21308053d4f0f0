# The tests of gptl diff, scale and history.
compare_scripts = ctests/compare/facts.sh ctests/compare/history.sh ctests/compare/ranks.sh
TESTS += $(compare_scripts)
EXTRA_DIST += $(compare_scripts) ctests/compare/job.c

if HAVE_CMOCKA
check_PROGRAMS += ctests/compare/test_verdicts
TESTS += ctests/compare/test_verdicts
ctests_compare_test_verdicts_SOURCES = ctests/compare/test_verdicts.c ctests/compare/simulation.c \
  ctests/compare/simulation.h $(verdict_sources) src/cli/cli.c src/mpi/absent.c
ctests_compare_test_verdicts_CFLAGS = $(AM_CFLAGS)
ctests_compare_test_verdicts_LDADD = libprofile.la -lcmocka -lm
endif
