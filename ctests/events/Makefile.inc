event_scripts = ctests/events/faults.sh ctests/events/hardware.sh ctests/events/presets.sh \
  ctests/events/ranks.sh ctests/events/system.sh
TESTS += $(event_scripts)
EXTRA_DIST += $(event_scripts) ctests/events/harness.sh ctests/events/kernel.c \
  ctests/events/defined.h ctests/events/no_sde.sh

check_PROGRAMS += ctests/events/pages
ctests_events_pages_LDADD = libgptl.la

if HAVE_PAPI
check_PROGRAMS += ctests/events/probe
ctests_events_probe_LDADD = $(papi_libs)
endif

if HAVE_PAPI_SDE
if HAVE_MPI
check_PROGRAMS += ctests/events/pages_on_ranks
ctests_events_pages_on_ranks_SOURCES = ctests/events/pages.c
ctests_events_pages_on_ranks_CPPFLAGS = $(AM_CPPFLAGS) -DWITH_MPI -DWITH_SDE
ctests_events_pages_on_ranks_LDADD = libgptl.la $(MPI_LIBS) $(PAPI_LDFLAGS) -lsde
endif
if HAVE_CMOCKA
check_PROGRAMS += ctests/events/test_counts
TESTS += ctests/events/test_counts
ctests_events_test_counts_CPPFLAGS = -I$(srcdir)/ctests/injected $(AM_CPPFLAGS)
ctests_events_test_counts_LDADD = $(injected_libs) $(papi_libs) -lsde
endif
else
TESTS += ctests/events/no_sde.sh
endif
