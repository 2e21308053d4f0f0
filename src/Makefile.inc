include src/Sources.inc
EXTRA_DIST += src/list-sources

if HAVE_LIBDW
chosen_shared_sources = $(shared_sources) $(libdw_sources)
else
chosen_shared_sources = $(shared_sources) $(no_libdw_sources)
endif
if HAVE_PAPI
chosen_library_sources = $(library_sources) $(papi_sources)
else
chosen_library_sources = $(library_sources) $(no_papi_sources)
endif

noinst_LTLIBRARIES = libprofile.la
libprofile_la_SOURCES = $(chosen_shared_sources) $(counter_sources)
libprofile_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
libprofile_la_LDFLAGS =

lib_LTLIBRARIES += libgptl.la
include_HEADERS += include/gptl.h include/gptl_scope.h
libgptl_la_SOURCES = $(chosen_library_sources)
libgptl_la_LIBADD = libprofile.la
libgptl_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
# GPTL's soname, libgptl.so.0, so that its binaries run unchanged.
libgptl_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS) -Wl,--version-script=packaging/libgptl.map
EXTRA_libgptl_la_DEPENDENCIES = packaging/libgptl.map
