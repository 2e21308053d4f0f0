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

EXTRA_DIST += examples/gpu_example.h examples/gpu_spin.cuh examples/gpu_streams.cu
nvcc_examples =

if HAVE_CUDA_RUNTIME
if HAVE_MPI
gpu_example_libs = $(wrapped_libs) -L$(CUDA_LIBDIR) -lcudart
example_programs += examples/gpu_halo examples/gpu_reduce
examples_gpu_halo_CPPFLAGS = $(cuda_cppflags)
examples_gpu_halo_LDADD = $(gpu_example_libs)
examples_gpu_halo_LDFLAGS = $(AM_LDFLAGS) -R$(CUDA_LIBDIR)
examples_gpu_reduce_CPPFLAGS = $(cuda_cppflags)
examples_gpu_reduce_LDADD = $(gpu_example_libs)
examples_gpu_reduce_LDFLAGS = $(AM_LDFLAGS) -R$(CUDA_LIBDIR)
endif
endif

if HAVE_NVCC
nvcc_examples += examples/gpu_streams
CLEANFILES += $(nvcc_examples)
examples/gpu_streams: examples/gpu_streams.cu examples/gpu_example.h examples/gpu_spin.cuh libgptl.la
	$(AM_V_GEN)$(MKDIR_P) examples && $(NVCC) -I$(srcdir)/include $(srcdir)/examples/gpu_streams.cu \
	  -L.libs -lgptl -Xlinker -rpath,$(abs_builddir)/.libs -o $@
endif

check_PROGRAMS += $(example_programs)

.PHONY: examples
examples: $(example_programs) $(nvcc_examples)
