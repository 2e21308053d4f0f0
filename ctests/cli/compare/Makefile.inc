# The tests of gptl diff, scale and history.
compare_scripts = ctests/cli/compare/facts.sh ctests/cli/compare/history.sh ctests/cli/compare/ranks.sh
TESTS += $(compare_scripts)
EXTRA_DIST += $(compare_scripts) ctests/cli/compare/job.c

if HAVE_CMOCKA
check_PROGRAMS += ctests/cli/compare/test_verdicts
TESTS += ctests/cli/compare/test_verdicts
ctests_cli_compare_test_verdicts_SOURCES = ctests/cli/compare/test_verdicts.c ctests/cli/compare/simulation.c \
  ctests/cli/compare/simulation.h $(verdict_sources) src/base/failure.c src/modules/mpi/absent.c
ctests_cli_compare_test_verdicts_CFLAGS = $(AM_CFLAGS)
ctests_cli_compare_test_verdicts_LDADD = libprofile.la -lcmocka -lm
endif
