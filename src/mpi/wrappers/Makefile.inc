wrapper_table = src/mpi/wrappers/generate.awk src/mpi/wrappers/calls.table
EXTRA_DIST += $(wrapper_table)

if HAVE_MPI
generate_wrappers = $(AWK) -v language=$(@:%_wrappers.c=%) -f $(srcdir)/src/mpi/wrappers/generate.awk \
  $(srcdir)/src/mpi/wrappers/calls.table >$@.part && mv $@.part $@
c_wrappers.c fortran_wrappers.c: $(wrapper_table)
	$(AM_V_GEN)$(generate_wrappers)
CLEANFILES += c_wrappers.c fortran_wrappers.c

wrapper_sources = \
  src/mpi/wrappers/arguments.h \
  src/mpi/wrappers/bytes.h \
  src/mpi/wrappers/collectives.c \
  src/mpi/wrappers/completion.c \
  src/mpi/wrappers/completion.h \
  src/mpi/wrappers/device.c \
  src/mpi/wrappers/device.h \
  src/mpi/wrappers/fortran.h \
  src/mpi/wrappers/lifetime.c \
  src/mpi/wrappers/lifetime.h \
  src/mpi/wrappers/peers.c \
  src/mpi/wrappers/peers.h \
  src/mpi/wrappers/pending.c \
  src/mpi/wrappers/pending.h \
  src/mpi/wrappers/refusal.c \
  src/mpi/wrappers/refusal.h \
  src/mpi/wrappers/requests.c \
  src/mpi/wrappers/requests.h \
  src/mpi/wrappers/rules.h \
  src/mpi/wrappers/sentinels.c \
  src/mpi/wrappers/shape.c \
  src/mpi/wrappers/shape.h \
  src/mpi/wrappers/sync.c \
  src/mpi/wrappers/sync.h \
  src/mpi/wrappers/types.c \
  src/mpi/wrappers/types.h \
  src/mpi/wrappers/wrap.h
generated_wrappers = c_wrappers.c
wrapper_libs = $(MPI_LIBS)

if HAVE_MPI_FORTRAN
wrapper_sources += src/mpi/wrappers/lifetime_fortran.c src/mpi/wrappers/quirks_f08.c
generated_wrappers += fortran_wrappers.c
wrapper_libs += $(MPI_FCLIBS)
endif

lib_LTLIBRARIES += libgptl_pmpi.la
libgptl_pmpi_la_SOURCES = $(wrapper_sources)
nodist_libgptl_pmpi_la_SOURCES = $(generated_wrappers)
libgptl_pmpi_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS) -DSTINT_WRAPPERS
libgptl_pmpi_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS)
libgptl_pmpi_la_LIBADD = libgptl.la $(wrapper_libs)

if WRAPPERS_IN_LIBGPTL
libgptl_la_SOURCES += $(wrapper_sources)
nodist_libgptl_la_SOURCES = $(generated_wrappers)
libgptl_la_CFLAGS += -DSTINT_WRAPPERS
libgptl_la_LIBADD += $(wrapper_libs)
endif
endif
