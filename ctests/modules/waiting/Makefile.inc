waiting_scripts = ctests/modules/waiting/command.sh ctests/modules/waiting/ranks.sh
TESTS += $(waiting_scripts)
EXTRA_DIST += $(waiting_scripts) ctests/modules/waiting/on_simgrid.sh ctests/modules/waiting/scenes.c \
  ctests/modules/waiting/simulated_rank.c ctests/modules/waiting/unmarked.c

if HAVE_CMOCKA
check_PROGRAMS += ctests/modules/waiting/test_waiting
TESTS += ctests/modules/waiting/test_waiting
ctests_modules_waiting_test_waiting_SOURCES = ctests/modules/waiting/test_waiting.c \
  ctests/modules/waiting/virtual_job.c ctests/modules/waiting/virtual_job.h
ctests_modules_waiting_test_waiting_LDADD = $(injected_libs)
endif
