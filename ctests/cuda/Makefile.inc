cuda_scripts = ctests/cuda/absent.sh ctests/cuda/activity.sh ctests/cuda/gpu_check.sh \
  ctests/cuda/messages.sh ctests/cuda/obstacles.sh ctests/cuda/ranges.sh ctests/cuda/routing.sh
TESTS += $(cuda_scripts)
EXTRA_DIST += $(cuda_scripts) ctests/cuda/harness.sh ctests/cuda/marked.c ctests/cuda/nvtx_tool.c

if HAVE_CUDA
stand_in = ctests/cuda/libstand_in.la
check_LTLIBRARIES += $(stand_in)
ctests_cuda_libstand_in_la_SOURCES = ctests/cuda/stand_in.c ctests/cuda/stand_in.h
ctests_cuda_libstand_in_la_CPPFLAGS = $(cuda_cppflags)
ctests_cuda_libstand_in_la_LDFLAGS = -shared -avoid-version -rpath $(abs_builddir)/ctests/cuda/.libs

if HAVE_CMOCKA
check_PROGRAMS += ctests/cuda/activity_program ctests/cuda/ranges_program
ctests_cuda_activity_program_CPPFLAGS = -I$(srcdir)/ctests/injected $(cuda_cppflags)
ctests_cuda_activity_program_LDADD = $(injected_libs) $(stand_in)
ctests_cuda_ranges_program_CPPFLAGS = $(cuda_cppflags)
ctests_cuda_ranges_program_LDADD = $(injected_libs)
endif

if HAVE_MPI
check_PROGRAMS += ctests/cuda/messages_program
ctests_cuda_messages_program_CPPFLAGS = $(cuda_cppflags)
ctests_cuda_messages_program_LDADD = $(wrapped_libs) $(stand_in)
endif
endif
