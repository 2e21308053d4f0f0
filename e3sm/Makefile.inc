lib_LTLIBRARIES += libgptl_e3sm.la libgptl_e3sm_long.la
noinst_LTLIBRARIES += libclimate.la
e3smincludedir = $(includedir)/gptl-e3sm
e3sminclude_HEADERS = e3sm/include/gptl.h e3sm/include/gptl.inc

libclimate_la_SOURCES = \
  e3sm/dialect.h \
  e3sm/prefix.c \
  e3sm/prefix.h \
  e3sm/regions.c \
  e3sm/run.c \
  e3sm/symbols.c \
  fortran/common_symbols.c \
  fortran/linkage.h
# So that the symbols that both dialects have call this one's functions.
climate_cppflags = -I$(srcdir)/e3sm/include $(AM_CPPFLAGS)
climate_cflags = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
libclimate_la_CPPFLAGS = $(climate_cppflags)
libclimate_la_CFLAGS = $(climate_cflags)
libclimate_la_LDFLAGS =

if HAVE_MPI
libclimate_la_SOURCES += e3sm/with_mpi.c
else
libclimate_la_SOURCES += e3sm/without_mpi.c
endif

libgptl_e3sm_la_SOURCES = e3sm/memory.c
libgptl_e3sm_la_CPPFLAGS = $(climate_cppflags)
libgptl_e3sm_la_CFLAGS = $(climate_cflags)
libgptl_e3sm_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS)
libgptl_e3sm_la_LIBADD = libclimate.la libgptl.la

libgptl_e3sm_long_la_SOURCES = e3sm/memory.c
libgptl_e3sm_long_la_CPPFLAGS = $(climate_cppflags) -DGPTL_E3SM_LONG
libgptl_e3sm_long_la_CFLAGS = $(climate_cflags)
libgptl_e3sm_long_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS)
libgptl_e3sm_long_la_LIBADD = libclimate.la libgptl.la

bin_SCRIPTS = gptl_replace_fork
