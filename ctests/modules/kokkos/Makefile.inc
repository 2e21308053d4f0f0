kokkos_scripts = ctests/modules/kokkos/real.sh ctests/modules/kokkos/variables.sh ctests/zoo/kokkos.sh
TESTS += $(kokkos_scripts)
EXTRA_DIST += $(kokkos_scripts) ctests/modules/kokkos/asker.c ctests/modules/kokkos/interface.cpp \
  ctests/zoo/host.cpp bench/kokkos.cpp examples/kokkos.sh examples/kokkos_heat.cpp

if HAVE_CMOCKA
check_PROGRAMS += ctests/modules/kokkos/test_tool
TESTS += ctests/modules/kokkos/test_tool
ctests_modules_kokkos_test_tool_SOURCES = ctests/modules/kokkos/test_tool.c src/modules/kokkos/tool.c
ctests_modules_kokkos_test_tool_CPPFLAGS = $(AM_CPPFLAGS)
ctests_modules_kokkos_test_tool_LDADD = $(injected_libs)
endif
