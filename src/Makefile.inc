# What the command shares with the library, but for the processor's counter.
profile_sources =
# The rest, but for MPI. The tests have stand-ins for that and the counter.
portable_sources =

include src/api/Makefile.inc
include src/auto/Makefile.inc
include src/core/Makefile.inc
include src/metrics/Makefile.inc
include src/papi/Makefile.inc
include src/profile/Makefile.inc
include src/report/Makefile.inc
include src/rescue/Makefile.inc

noinst_LTLIBRARIES = libprofile.la
libprofile_la_SOURCES = $(profile_sources) src/core/counter.c src/core/counter.h
libprofile_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
libprofile_la_LDFLAGS =

lib_LTLIBRARIES += libgptl.la
include_HEADERS += include/gptl.h include/gptl_scope.h
libgptl_la_SOURCES = $(portable_sources)
libgptl_la_LIBADD = libprofile.la
libgptl_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
# GPTL's soname, libgptl.so.0, so that its binaries run unchanged.
libgptl_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS) -Wl,--version-script=packaging/libgptl.map
EXTRA_libgptl_la_DEPENDENCIES = packaging/libgptl.map
