rescue_scripts = ctests/rescue/fragile.sh ctests/rescue/manners.sh ctests/rescue/roots.sh ctests/rescue/start_and_end.sh \
  ctests/rescue/hosts.sh ctests/rescue/implicit.sh ctests/rescue/live.sh \
  ctests/rescue/random_kills.sh ctests/rescue/ranks.sh ctests/rescue/signals.sh
TESTS += $(rescue_scripts)
EXTRA_DIST += $(rescue_scripts) ctests/rescue/harness.sh ctests/rescue/host.c ctests/rescue/subject.c \
  ctests/rescue/fragile.c ctests/rescue/manners.c ctests/rescue/roots.c ctests/rescue/start_and_end.c

if HAVE_MPI
check_PROGRAMS += ctests/rescue/job_program
ctests_rescue_job_program_LDADD = $(wrapped_libs)
endif

if HAVE_CMOCKA
check_PROGRAMS += ctests/rescue/test_memory ctests/rescue/test_misuse
TESTS += ctests/rescue/test_memory ctests/rescue/test_misuse
ctests_rescue_test_misuse_LDADD = $(injected_libs)
ctests_rescue_test_memory_LDADD = $(injected_libs)
ctests_rescue_test_memory_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
  -Wl,--wrap=strdup,--wrap=strndup,--wrap=asprintf,--wrap=vasprintf,--wrap=fopencookie,--wrap=mmap
endif
