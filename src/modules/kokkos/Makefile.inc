if BUILDS_SHARED
lib_LTLIBRARIES += libgptl_kokkos.la
libgptl_kokkos_la_SOURCES = $(kokkos_tool_sources)
libgptl_kokkos_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS) -shared
libgptl_kokkos_la_LDFLAGS = -module -avoid-version -shared $(STINT_LIBRARY_LDFLAGS)
libgptl_kokkos_la_LIBADD = libgptl.la
endif
