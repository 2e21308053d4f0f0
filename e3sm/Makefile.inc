lib_LTLIBRARIES += libgptl_e3sm.la
e3smincludedir = $(includedir)/gptl-e3sm
e3sminclude_HEADERS = e3sm/include/gptl.h e3sm/include/gptl.inc

libgptl_e3sm_la_SOURCES = \
  e3sm/dialect.h \
  e3sm/memory.c \
  e3sm/prefix.c \
  e3sm/prefix.h \
  e3sm/regions.c \
  e3sm/run.c \
  e3sm/symbols.c \
  fortran/common_symbols.c \
  fortran/linkage.h
# So that the symbols that both dialects have call this one's functions.
libgptl_e3sm_la_CPPFLAGS = -I$(srcdir)/e3sm/include $(AM_CPPFLAGS)
libgptl_e3sm_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
libgptl_e3sm_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS)
libgptl_e3sm_la_LIBADD = libgptl.la

if HAVE_MPI
libgptl_e3sm_la_SOURCES += e3sm/with_mpi.c
else
libgptl_e3sm_la_SOURCES += e3sm/without_mpi.c
endif
