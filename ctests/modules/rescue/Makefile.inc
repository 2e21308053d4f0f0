rescue_scripts = ctests/modules/rescue/fragile.sh ctests/modules/rescue/manners.sh ctests/modules/rescue/roots.sh ctests/modules/rescue/start_and_end.sh \
  ctests/modules/rescue/hosts.sh ctests/modules/rescue/implicit.sh ctests/modules/rescue/live.sh \
  ctests/modules/rescue/random_kills.sh ctests/modules/rescue/ranks.sh ctests/modules/rescue/signals.sh
TESTS += $(rescue_scripts)
EXTRA_DIST += $(rescue_scripts) ctests/modules/rescue/harness.sh ctests/modules/rescue/host.c ctests/modules/rescue/subject.c \
  ctests/modules/rescue/fragile.c ctests/modules/rescue/manners.c ctests/modules/rescue/roots.c ctests/modules/rescue/start_and_end.c

if HAVE_MPI
check_PROGRAMS += ctests/modules/rescue/job_program
ctests_modules_rescue_job_program_LDADD = $(wrapped_libs)
endif

if HAVE_CMOCKA
check_PROGRAMS += ctests/modules/rescue/test_memory ctests/modules/rescue/test_misuse
TESTS += ctests/modules/rescue/test_memory ctests/modules/rescue/test_misuse
ctests_modules_rescue_test_misuse_LDADD = $(injected_libs)
ctests_modules_rescue_test_memory_LDADD = $(injected_libs)
ctests_modules_rescue_test_memory_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
  -Wl,--wrap=strdup,--wrap=strndup,--wrap=asprintf,--wrap=vasprintf,--wrap=fopencookie,--wrap=mmap
endif
