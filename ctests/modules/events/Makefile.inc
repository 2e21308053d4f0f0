event_scripts = ctests/modules/events/avail.sh \
  ctests/modules/events/faults.sh ctests/modules/events/hardware.sh ctests/modules/events/presets.sh \
  ctests/modules/events/ranks.sh ctests/modules/events/system.sh
TESTS += $(event_scripts)
EXTRA_DIST += $(event_scripts) ctests/modules/events/harness.sh ctests/modules/events/kernel.c \
  ctests/modules/events/defined.h ctests/modules/events/no_sde.sh

check_PROGRAMS += ctests/modules/events/pages
ctests_modules_events_pages_LDADD = libgptl.la

if HAVE_PAPI
check_PROGRAMS += ctests/modules/events/probe
ctests_modules_events_probe_LDADD = $(papi_libs)
endif

if HAVE_PAPI_SDE
if HAVE_MPI
check_PROGRAMS += ctests/modules/events/pages_on_ranks
ctests_modules_events_pages_on_ranks_SOURCES = ctests/modules/events/pages.c
ctests_modules_events_pages_on_ranks_CPPFLAGS = $(AM_CPPFLAGS) -DWITH_MPI -DWITH_SDE
ctests_modules_events_pages_on_ranks_LDADD = libgptl.la $(MPI_LIBS) $(PAPI_LDFLAGS) -lsde
endif
if HAVE_CMOCKA
check_PROGRAMS += ctests/modules/events/test_counts
TESTS += ctests/modules/events/test_counts
ctests_modules_events_test_counts_CPPFLAGS = -I$(srcdir)/ctests/injected $(AM_CPPFLAGS)
ctests_modules_events_test_counts_LDADD = $(injected_libs) $(papi_libs) -lsde
endif
else
TESTS += ctests/modules/events/no_sde.sh
endif
