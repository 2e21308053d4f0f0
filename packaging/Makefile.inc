EXTRA_DIST += packaging/libgptlf.map packaging/manual.awk packaging/spack

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = packaging/gptl.pc packaging/gptl-e3sm.pc packaging/gptl-e3sm-long.pc

cmakedir = $(libdir)/cmake/gptl
cmake_DATA = packaging/gptl-config.cmake packaging/gptl-config-version.cmake

manual_sources = $(srcdir)/include/gptl.h $(srcdir)/include/gptlmpi.h $(srcdir)/include/gptl_scope.h
nodist_man3_MANS = gptl.3
CLEANFILES += gptl.3
gptl.3: packaging/manual.awk $(manual_sources)
	$(AM_V_GEN)$(AWK) -v version=$(PACKAGE_VERSION) -f $(srcdir)/packaging/manual.awk $(manual_sources) \
	  >$@.part && mv $@.part $@
