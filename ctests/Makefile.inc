TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
# For the sanitizers: OpenMP's library has none, and the tests preload, unload and crash on purpose.
AM_TESTS_ENVIRONMENT = export TSAN_OPTIONS=ignore_noninstrumented_modules=1 \
  ASAN_OPTIONS=verify_asan_link_order=0:intercept_tls_get_addr=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0 \
  CC='$(CC)' FC='$(FC)' MPIEXEC='$(MPIEXEC)' OMP_WAIT_POLICY=passive \
  MPI_CPPFLAGS='$(MPI_CPPFLAGS)' MPI_LIBS='$(MPI_LIBS)' MPI_FCFLAGS='$(MPI_FCFLAGS)' \
  MPI_FCLIBS='$(MPI_FCLIBS)' CUDA_CPPFLAGS='$(CUDA_CPPFLAGS)' CUPTI_LIBDIR='$(CUPTI_LIBDIR)' \
  NVCC='$(NVCC)' MPICC='$(MPICC)';

c_scripts = ctests/api/serial.sh ctests/api/locale.sh ctests/api/summary.sh ctests/core/literals.sh
EXTRA_DIST += ctests/core/literals_program.c
TESTS += ctests/fuzz/fuzz.sh $(c_scripts)
EXTRA_DIST += $(c_scripts) ctests/harness.sh ctests/no_cmocka.sh ctests/fuzz \
  ctests/lint.sh ctests/packages.sh ctests/platforms.sh ctests/suites.sh

# For an emulator: those that are short, and need no shell and no other program.
core_tests = ctests/core/test_counter $(short_unit_tests) ctests/modules/functions/test_hooks \
  ctests/modules/rescue/test_misuse ctests/modules/steps/test_steps ctests/modules/steps/test_trace

TESTS += ctests/core/test_counter
check_PROGRAMS += ctests/core/test_counter ctests/api/serial_program
ctests_core_test_counter_LDADD = libgptl.la
ctests_api_serial_program_LDADD = libgptl.la

if HAVE_MPI
check_PROGRAMS += ctests/api/summary_program
ctests_api_summary_program_LDADD = libgptl.la $(MPI_LIBS)
endif

if HAVE_CMOCKA
# The library's own sources, hot path and all, but for the header that reads the clocks.
check_LIBRARIES = ctests/libinjected.a
ctests_libinjected_a_SOURCES = $(chosen_shared_sources) $(chosen_library_sources) $(no_mpi_sources) \
  ctests/injected/core/counter.h ctests/support.c ctests/support.h ctests/core/model.c ctests/core/model.h
ctests_libinjected_a_CPPFLAGS = -I$(srcdir)/ctests/injected $(AM_CPPFLAGS)
injected_libs = ctests/libinjected.a -lcmocka

short_unit_tests = ctests/report/test_diagnosis \
  ctests/report/test_findings ctests/api/test_interface ctests/profile/test_merge ctests/core/test_model \
  ctests/core/test_nesting ctests/core/test_openmp ctests/settings/test_options ctests/session/test_output \
  ctests/io/test_report ctests/core/test_threads ctests/session/test_watch \
  ctests/core/test_literals ctests/core/test_switch
unit_tests = ctests/core/test_limits $(short_unit_tests)
check_PROGRAMS += $(unit_tests)
TESTS += $(unit_tests)

ctests_report_test_diagnosis_LDADD = $(injected_libs)
ctests_report_test_findings_LDADD = $(injected_libs)
ctests_api_test_interface_LDADD = $(injected_libs)
ctests_core_test_limits_LDADD = $(injected_libs)
ctests_profile_test_merge_LDADD = $(injected_libs)
ctests_core_test_literals_LDADD = $(injected_libs)
ctests_core_test_switch_LDADD = $(injected_libs)
ctests_core_test_model_LDADD = $(injected_libs)
ctests_core_test_nesting_LDADD = $(injected_libs)
ctests_core_test_openmp_LDADD = $(injected_libs)
ctests_settings_test_options_LDADD = $(injected_libs)
ctests_session_test_output_LDADD = $(injected_libs)
ctests_io_test_report_LDADD = $(injected_libs)
ctests_core_test_threads_LDADD = $(injected_libs)
ctests_session_test_watch_LDADD = $(injected_libs)
ctests_core_test_openmp_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
else
TESTS += ctests/no_cmocka.sh
endif
