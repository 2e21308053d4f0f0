# Built by `make examples`, and by `make check`, which runs them.
EXTRA_DIST += examples/launch.sh
example_programs =

if HAVE_MPI
wrapped_libs = libgptl_pmpi.la libgptl.la $(MPI_LIBS)
example_programs += examples/reduce_scatter examples/message_rate
examples_reduce_scatter_LDADD = $(wrapped_libs)
examples_message_rate_LDADD = $(wrapped_libs)
endif

if HAVE_MPI_FORTRAN
example_programs += examples/heat
examples_heat_SOURCES = examples/heat.f90 examples/heat_kernel.c
examples_heat_CFLAGS = $(AM_CFLAGS) $(OPENMP_CFLAGS)
examples_heat_LDADD = libgptlf.la libgptl.la $(MPI_FCLIBS) $(FCLIBS)
# The OpenMP runtime must be the C compiler's, so that compiler links.
examples_heat_LINK = $(LINK) $(OPENMP_CFLAGS)
examples/heat.$(OBJEXT): $(module_object)
endif

check_PROGRAMS += $(example_programs)

.PHONY: examples
examples: $(example_programs)
