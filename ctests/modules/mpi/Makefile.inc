wrapper_scripts = ctests/modules/mpi/calls.sh ctests/modules/mpi/descriptors.sh \
  ctests/modules/mpi/examples.sh ctests/modules/mpi/hpcc.sh \
  ctests/modules/mpi/linking.sh ctests/modules/mpi/other_mpi.sh ctests/modules/mpi/other_tool.sh \
  ctests/modules/mpi/scenes.sh ctests/modules/mpi/simulated.sh ctests/modules/mpi/stubs.sh \
  ctests/modules/mpi/unchanged.sh
TESTS += $(wrapper_scripts)
EXTRA_DIST += $(wrapper_scripts) ctests/modules/mpi/descriptors.c \
  ctests/modules/mpi/extension.c ctests/modules/mpi/interpreter.c \
  ctests/modules/mpi/plain_program.c ctests/modules/mpi/simulated_program.c ctests/modules/mpi/stub.c \
  ctests/modules/mpi/tool.c ctests/modules/mpi/unchanged_program.c ctests/modules/mpi/throwing.cpp

if HAVE_MPI
check_PROGRAMS += ctests/modules/mpi/calls_program ctests/modules/mpi/large_calls_program \
  ctests/modules/mpi/scenes_program
ctests_modules_mpi_calls_program_SOURCES = ctests/modules/mpi/calls_program.c ctests/modules/mpi/ledger.h \
  ctests/modules/mpi/collectives.c ctests/modules/mpi/point_to_point.c ctests/modules/mpi/windows_and_files.c
ctests_modules_mpi_calls_program_LDADD = $(wrapped_libs)
ctests_modules_mpi_large_calls_program_SOURCES = $(ctests_modules_mpi_calls_program_SOURCES)
ctests_modules_mpi_large_calls_program_CFLAGS = $(AM_CFLAGS) -DLARGE
ctests_modules_mpi_large_calls_program_LDADD = $(wrapped_libs)
ctests_modules_mpi_scenes_program_LDADD = $(wrapped_libs)
endif
