hotspots_scripts = ctests/modules/hotspots/hosts.sh ctests/modules/hotspots/ranks.sh ctests/modules/hotspots/samples.sh \
  ctests/modules/hotspots/stuck.sh ctests/modules/hotspots/views.sh
TESTS += $(hotspots_scripts)
EXTRA_DIST += $(hotspots_scripts) ctests/modules/hotspots/allocator.c ctests/modules/hotspots/burn.h \
  ctests/modules/hotspots/harness.sh ctests/modules/hotspots/job.c ctests/modules/hotspots/plugin.c \
  ctests/modules/hotspots/subject.c

if HAVE_CMOCKA
check_PROGRAMS += ctests/modules/hotspots/test_samples
TESTS += ctests/modules/hotspots/test_samples
ctests_modules_hotspots_test_samples_LDADD = $(injected_libs)
endif
