cuda_scripts = ctests/modules/gpu/absent.sh ctests/modules/gpu/activity.sh ctests/modules/gpu/gpu_check.sh \
  ctests/modules/gpu/messages.sh ctests/modules/gpu/obstacles.sh ctests/modules/gpu/ranges.sh ctests/modules/gpu/routing.sh \
  ctests/modules/gpu/check_runner.sh ctests/modules/gpu/loading.sh ctests/modules/gpu/losses.sh ctests/modules/gpu/placement.sh
TESTS += $(cuda_scripts)
EXTRA_DIST += $(cuda_scripts) ctests/modules/gpu/harness.sh ctests/modules/gpu/marked.c ctests/modules/gpu/nvtx_tool.c \
  ctests/modules/gpu/named_cupti.c ctests/modules/gpu/scenarios.c

if HAVE_CUDA
stand_in = ctests/modules/gpu/libstand_in.la
check_LTLIBRARIES += $(stand_in)
ctests_modules_gpu_libstand_in_la_SOURCES = ctests/modules/gpu/stand_in.c ctests/modules/gpu/stand_in.h \
  ctests/modules/gpu/stand_in_device.c
ctests_modules_gpu_libstand_in_la_CPPFLAGS = $(cuda_cppflags)
ctests_modules_gpu_libstand_in_la_LDFLAGS = -shared -avoid-version -rpath $(abs_builddir)/ctests/modules/gpu/.libs

if HAVE_CMOCKA
check_PROGRAMS += ctests/modules/gpu/activity_program ctests/modules/gpu/ranges_program
ctests_modules_gpu_activity_program_SOURCES = ctests/modules/gpu/activity_program.c ctests/modules/gpu/activity.h \
  ctests/modules/gpu/activity_support.c ctests/modules/gpu/idle_tests.c
ctests_modules_gpu_activity_program_CPPFLAGS = -I$(srcdir)/ctests/injected $(cuda_cppflags)
ctests_modules_gpu_activity_program_LDADD = $(injected_libs) $(stand_in)
ctests_modules_gpu_ranges_program_CPPFLAGS = $(cuda_cppflags)
ctests_modules_gpu_ranges_program_LDADD = $(injected_libs)
endif

if HAVE_MPI
check_PROGRAMS += ctests/modules/gpu/messages_program
ctests_modules_gpu_messages_program_CPPFLAGS = $(cuda_cppflags)
ctests_modules_gpu_messages_program_LDADD = $(wrapped_libs) $(stand_in)
endif
endif
