wrapper_scripts = ctests/wrappers/calls.sh ctests/wrappers/examples.sh ctests/wrappers/hpcc.sh \
  ctests/wrappers/linking.sh ctests/wrappers/other_mpi.sh ctests/wrappers/other_tool.sh \
  ctests/wrappers/scenes.sh ctests/wrappers/simulated.sh ctests/wrappers/stubs.sh \
  ctests/wrappers/unchanged.sh
TESTS += $(wrapper_scripts)
EXTRA_DIST += $(wrapper_scripts) ctests/wrappers/extension.c ctests/wrappers/interpreter.c \
  ctests/wrappers/plain_program.c ctests/wrappers/simulated_program.c ctests/wrappers/stub.c \
  ctests/wrappers/tool.c ctests/wrappers/unchanged_program.c ctests/wrappers/throwing.cpp

if HAVE_MPI
check_PROGRAMS += ctests/wrappers/calls_program ctests/wrappers/large_calls_program \
  ctests/wrappers/scenes_program
ctests_wrappers_calls_program_SOURCES = ctests/wrappers/calls_program.c ctests/wrappers/ledger.h \
  ctests/wrappers/collectives.c ctests/wrappers/point_to_point.c ctests/wrappers/windows_and_files.c
ctests_wrappers_calls_program_LDADD = $(wrapped_libs)
ctests_wrappers_large_calls_program_SOURCES = $(ctests_wrappers_calls_program_SOURCES)
ctests_wrappers_large_calls_program_CFLAGS = $(AM_CFLAGS) -DLARGE
ctests_wrappers_large_calls_program_LDADD = $(wrapped_libs)
ctests_wrappers_scenes_program_LDADD = $(wrapped_libs)
endif
