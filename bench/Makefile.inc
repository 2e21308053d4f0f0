# Built only by `make benchmarks`.
EXTRA_DIST += bench/groups bench/open_page.cjs bench/peers bench/run bench/targets
bench_programs = bench/overhead bench/threads bench/footprint bench/subject bench/timeline bench/scopes \
  bench/stored_runs bench/hotspots bench/hooked bench/misses bench/openmp

bench_overhead_SOURCES = bench/overhead.c bench/cases.h bench/harness.h
bench_overhead_LDADD = libgptl.la
bench_hooked_CFLAGS = $(AM_CFLAGS) -finstrument-functions
bench_hooked_LDADD = libgptl.la
bench_openmp_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
bench_openmp_LDADD = libgptl.la
bench_hotspots_LDADD = libgptl.la
bench_misses_LDADD = libgptl.la
bench_scopes_LDADD = libgptl.la
bench_stored_runs_LDADD = libgptl.la
bench_timeline_LDADD = libgptl.la
bench_threads_LDADD = libgptl.la
bench_footprint_LDADD = libgptl.la
bench_subject_SOURCES = ctests/cli/subject.c
bench_subject_LDADD = libgptl.la

if HAVE_YAJL
bench_programs += bench/parse_json
bench_parse_json_LDADD = $(YAJL_LIBS)
endif

if HAVE_FORTRAN
bench_programs += bench/fortran
bench_fortran_SOURCES = bench/fortran.c bench/fortran_cases.f90 bench/external_case.f90
bench_fortran_LDADD = libgptlf.la libgptl.la
bench/fortran_cases.$(OBJEXT): $(module_object)

bench_programs += bench/climate
bench_climate_SOURCES = bench/climate.c bench/external_case.f90
bench_climate_CPPFLAGS = -I$(srcdir)/e3sm/include $(AM_CPPFLAGS)
bench_climate_LDADD = libgptl_e3sm.la libgptl.la
endif

if HAVE_MPI
bench_programs += bench/waiting
bench_waiting_LDADD = $(wrapped_libs)
bench_programs += bench/wrappers bench/message_rate_plain bench/summary
bench_summary_LDADD = libgptl.la $(MPI_LIBS)
bench_wrappers_LDADD = $(wrapped_libs)
bench_message_rate_plain_SOURCES = examples/message_rate.c
bench_message_rate_plain_LDADD = libgptl.la $(MPI_LIBS)
endif

if HAVE_PAPI
bench_programs += bench/counters
bench_counters_LDADD = libgptl.la $(papi_libs)
endif

bench_libraries =

if HAVE_STB
bench_programs += bench/codec_plain bench/codec
bench_codec_plain_SOURCES = bench/codec.c
bench_codec_plain_LDADD = -lm
bench_codec_CFLAGS = $(AM_CFLAGS) -finstrument-functions
bench_codec_LDADD = libgptl.la -lm

bench_libraries += bench/libempty_hooks.la
EXTRA_LTLIBRARIES = bench/libempty_hooks.la
CLEANFILES += $(bench_libraries)
bench_libempty_hooks_la_SOURCES = bench/empty_hooks.c
bench_libempty_hooks_la_LDFLAGS = -shared -avoid-version -rpath $(abs_builddir)/bench/.libs
endif

EXTRA_PROGRAMS += $(bench_programs)

.PHONY: benchmarks
benchmarks: $(bench_programs) $(bench_libraries) $(example_programs)
