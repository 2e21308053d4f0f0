ACLOCAL_AMFLAGS = -I m4

own_cppflags = -include config.h -I$(srcdir)/include -I$(srcdir)/src
AM_CPPFLAGS = $(own_cppflags) $(MPI_CPPFLAGS) $(PAPI_CPPFLAGS)
AM_CFLAGS = $(STINT_CFLAGS)
AM_FCFLAGS = $(STINT_FCFLAGS) $(FC_MODINC). -I$(srcdir)/fortran $(MPI_FCFLAGS)
# For programs, which all run from the build tree. The libraries have flags of their own.
AM_LDFLAGS = -no-install

papi_libs = $(PAPI_LDFLAGS) -lpapi

lib_LTLIBRARIES =
include_HEADERS =
nodist_include_HEADERS =
check_LTLIBRARIES =
check_PROGRAMS =
EXTRA_PROGRAMS =
TESTS =
CLEANFILES = $(EXTRA_PROGRAMS)
EXTRA_DIST = CONTRIBUTING.md LICENSE README.md dev doc eslint.config.mjs package.json package-lock.json \
  tsconfig.json

include src/Makefile.inc
include src/modules/mpi/Makefile.inc
include src/modules/kokkos/Makefile.inc
include src/cli/Makefile.inc
include src/modules/events/avail/Makefile.inc
include cuda/Makefile.inc
include fortran/Makefile.inc
include e3sm/Makefile.inc
include python/Makefile.inc
include packaging/Makefile.inc
include examples/Makefile.inc
include bench/Makefile.inc
include ctests/Makefile.inc
include ctests/modules/mpi/Makefile.inc
include ctests/modules/gpu/Makefile.inc
include ctests/modules/health/Makefile.inc
include ctests/modules/functions/Makefile.inc
include ctests/modules/events/Makefile.inc
include ctests/cli/Makefile.inc
include ctests/cli/compare/Makefile.inc
include ctests/modules/rescue/Makefile.inc
include ctests/e3sm/Makefile.inc
include ctests/modules/sites/Makefile.inc
include ctests/modules/steps/Makefile.inc
include ctests/modules/hotspots/Makefile.inc
include ctests/modules/kokkos/Makefile.inc
include ctests/modules/openmp/Makefile.inc
include ctests/modules/waiting/Makefile.inc
include ctests/modules/sample/Makefile.inc
include ctests/zoo/Makefile.inc
include ctests/causes/Makefile.inc
include ctests/release/Makefile.inc
include ftests/Makefile.inc
