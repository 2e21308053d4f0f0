wrapper_table = src/modules/mpi/wrappers/generate.awk src/modules/mpi/wrappers/calls.table
EXTRA_DIST += $(wrapper_table)

if !HAVE_MPI
libgptl_la_SOURCES += $(no_mpi_sources)
else
include_HEADERS += include/gptlmpi.h
libgptl_la_SOURCES += $(mpi_sources)

second_mpi_cppflags = $(own_cppflags) $(SECOND_MPI_CPPFLAGS) -DSTINT_SECOND_MPI
if HAVE_SECOND_MPI
noinst_LTLIBRARIES += libsecond_mpi.la
libsecond_mpi_la_SOURCES = src/modules/mpi/family.c
libsecond_mpi_la_CPPFLAGS = $(second_mpi_cppflags)
libsecond_mpi_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
libsecond_mpi_la_LDFLAGS =
libgptl_la_LIBADD += libsecond_mpi.la
endif

c_wrappers.c fortran_wrappers.c entries_wrappers.c: $(wrapper_table)
	$(AM_V_GEN)$(AWK) -v language=$(@:%_wrappers.c=%) -f $(srcdir)/src/modules/mpi/wrappers/generate.awk \
	  $(srcdir)/src/modules/mpi/wrappers/calls.table >$@.part && mv $@.part $@
CLEANFILES += c_wrappers.c fortran_wrappers.c entries_wrappers.c

wrapper_cflags = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS) -DSTINT_WRAPPERS

# The static wrappers are linked with MPI in the usual way.
static_wrapper_cflags = $(wrapper_cflags) -DSTINT_LINKS_MPI -fPIC
static_wrapper_sources = $(wrapper_sources)
generated_static_wrappers = c_wrappers.c
if HAVE_MPI_FORTRAN
static_wrapper_sources += $(fortran_wrapper_sources)
generated_static_wrappers += fortran_wrappers.c
endif

lib_LTLIBRARIES += libgptl_pmpi.la
libgptl_pmpi_la_LIBADD = libgptl.la

if !BUILDS_SHARED
libgptl_pmpi_la_SOURCES = $(static_wrapper_sources)
nodist_libgptl_pmpi_la_SOURCES = $(generated_static_wrappers)
libgptl_pmpi_la_CFLAGS = $(static_wrapper_cflags)
libgptl_pmpi_la_LDFLAGS =
if WRAPPERS_IN_LIBGPTL
libgptl_la_SOURCES += $(static_wrapper_sources)
nodist_libgptl_la_SOURCES = $(generated_static_wrappers)
libgptl_la_CFLAGS += -DSTINT_LINKS_MPI
endif
else

# The shared libgptl_pmpi has only the entries. It loads the wrappers for the MPI that it meets.
libgptl_pmpi_la_SOURCES = $(entry_sources)
nodist_libgptl_pmpi_la_SOURCES = entries_wrappers.c
libgptl_pmpi_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS) -shared
# The undefined symbol has a program's linker keep MPI. Nothing uses it, so the loader never seeks it.
libgptl_pmpi_la_LDFLAGS = -version-info 0:0:0 -shared $(STINT_LIBRARY_LDFLAGS) -Wl,-u,PMPI_Comm_rank

loaded_wrapper_sources = $(wrapper_sources) $(fortran_wrapper_sources) $(binding_sources)
loaded_ldflags = -module -avoid-version -shared $(STINT_LIBRARY_LDFLAGS)

lib_LTLIBRARIES += libgptl_first_mpi.la libgptl_default_mpi.la
libgptl_first_mpi_la_SOURCES = $(loaded_wrapper_sources)
nodist_libgptl_first_mpi_la_SOURCES = c_wrappers.c fortran_wrappers.c
libgptl_first_mpi_la_CFLAGS = $(wrapper_cflags) -shared
libgptl_first_mpi_la_LDFLAGS = $(loaded_ldflags)
libgptl_first_mpi_la_LIBADD = libgptl.la

if HAVE_SECOND_MPI
lib_LTLIBRARIES += libgptl_second_mpi.la
libgptl_second_mpi_la_SOURCES = $(loaded_wrapper_sources)
nodist_libgptl_second_mpi_la_SOURCES = c_wrappers.c fortran_wrappers.c
libgptl_second_mpi_la_CPPFLAGS = $(second_mpi_cppflags)
libgptl_second_mpi_la_CFLAGS = $(wrapper_cflags) -shared
libgptl_second_mpi_la_LDFLAGS = $(loaded_ldflags)
libgptl_second_mpi_la_LIBADD = libgptl.la
endif

libgptl_default_mpi_la_SOURCES = $(default_mpi_sources)
libgptl_default_mpi_la_CFLAGS = $(AM_CFLAGS) -shared
libgptl_default_mpi_la_LDFLAGS = $(loaded_ldflags)
libgptl_default_mpi_la_LIBADD = $(MPI_LIBS)
if HAVE_MPI_FORTRAN
libgptl_default_mpi_la_CFLAGS += -DSTINT_NEEDS_FORTRAN
libgptl_default_mpi_la_LIBADD += $(MPI_FCLIBS)
endif

if WRAPPERS_IN_LIBGPTL
libgptl_la_SOURCES += $(entry_sources)
nodist_libgptl_la_SOURCES = entries_wrappers.c
endif

if BUILDS_STATIC
lib_LIBRARIES = libgptl_pmpi.a
libgptl_pmpi_a_SOURCES = $(static_wrapper_sources)
nodist_libgptl_pmpi_a_SOURCES = $(generated_static_wrappers)
libgptl_pmpi_a_CFLAGS = $(static_wrapper_cflags)

if WRAPPERS_IN_LIBGPTL
# Libtool makes both forms of a library from the same sources, so the archive is put right after it.
all-local: static-wrappers.stamp
static-wrappers.stamp: libgptl.la $(libgptl_pmpi_a_OBJECTS)
	$(AM_V_GEN)$(AR) d .libs/libgptl.a libgptl_la-entries_wrappers.o libgptl_la-route.o libgptl_la-serve.o
	$(AM_V_at)$(AR) rs .libs/libgptl.a $(libgptl_pmpi_a_OBJECTS) && touch $@
CLEANFILES += static-wrappers.stamp
endif
endif
endif
endif
