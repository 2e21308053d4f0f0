EXTRA_DIST += fortran/constants.inc fortran/externals.inc

if HAVE_FORTRAN
lib_LTLIBRARIES += libgptlf.la
libgptlf_la_SOURCES = \
  fortran/common_symbols.c \
  fortran/gptl.f90 \
  fortran/gptl_c_binding.f90 \
  fortran/gptl_functions.f90 \
  fortran/linkage.h \
  fortran/namelist.f90 \
  fortran/symbols.c \
  fortran/symbols_namelist.c
libgptlf_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
libgptlf_la_FCFLAGS = $(AM_FCFLAGS) $(STINT_LIBRARY_FCFLAGS)
libgptlf_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS) \
  -Wl,--version-script=$(srcdir)/packaging/libgptlf.map
libgptlf_la_LIBADD = libgptl.la

if HAVE_MPI
include_HEADERS += fortran/gptlmpi.inc
libgptlf_la_SOURCES += fortran/gptl_mpi.f90 fortran/symbols_mpi.c
mpi_module_object = fortran/libgptlf_la-gptl_mpi.lo
else
libgptlf_la_SOURCES += fortran/gptl_mpi_absent.f90
mpi_module_object = fortran/libgptlf_la-gptl_mpi_absent.lo
endif

# Automake does not follow `use`. It also drops its own rule for a target that is spelt out here.
object = fortran/libgptlf_la-
module_object = $(object)gptl.lo
$(object)gptl_functions.lo: $(object)gptl_c_binding.lo
$(module_object): $(object)gptl_functions.lo $(mpi_module_object) fortran/constants.inc
$(object)namelist.lo: $(module_object)

# Some compilers read the modules that a module uses, so all are installed.
modules = gptl.$(FC_MODEXT) gptl_c_binding.$(FC_MODEXT) gptl_functions.$(FC_MODEXT) \
  gptl_mpi.$(FC_MODEXT)
$(modules): $(module_object)

gptl.inc: fortran/constants.inc fortran/externals.inc
	$(AM_V_GEN)cat $(srcdir)/fortran/constants.inc $(srcdir)/fortran/externals.inc >$@

nodist_include_HEADERS += $(modules) gptl.inc
CLEANFILES += *.$(FC_MODEXT) gptl.inc
endif
