EXTRA_DIST += cuda/check
cuda_cppflags = $(AM_CPPFLAGS) $(CUDA_CPPFLAGS)

if HAVE_CUDA
lib_LTLIBRARIES += libgptl_cuda.la
libgptl_cuda_la_SOURCES = \
  cuda/backend.c \
  cuda/backend.h \
  cuda/buffers.c \
  cuda/buffers.h \
  cuda/calls.c \
  cuda/calls.h \
  cuda/launches.c \
  cuda/launches.h \
  cuda/libraries.c \
  cuda/libraries.h \
  cuda/nvtx.h \
  cuda/nvtx_capture.c \
  cuda/nvtx_names.c \
  cuda/nvtx_names.h \
  cuda/nvtx_route.c \
  cuda/records.c \
  cuda/records.h \
  cuda/session.c \
  cuda/session.h \
  cuda/tally.c \
  cuda/tally.h
libgptl_cuda_la_CPPFLAGS = $(cuda_cppflags)
libgptl_cuda_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS) -shared
libgptl_cuda_la_LDFLAGS = -module -avoid-version -shared $(STINT_LIBRARY_LDFLAGS)
endif
