python_files = python/gptl/__init__.py python/gptl/_gptl.pyi python/gptl/_processes.py python/gptl/_profiles.py \
  python/gptl/_regions.py python/gptl/py.typed
python_scripts = python/tests/module.sh python/tests/pip.sh python/tests/ranks.sh ctests/zoo/python.sh
TESTS += $(python_scripts)
EXTRA_DIST += $(python_files) $(python_scripts) .flake8 bench/python.py ctests/zoo/host.py examples/poisson.py \
  pyproject.toml python/pip/backend.py python/pip/command.py python/pip/native.py python/tests/harness.sh \
  python/tests/model.c python/tests/support.py python/tests/test_load.py python/tests/test_one_tree.py \
  python/tests/test_parallel.py python/tests/test_pauses.py python/tests/test_regions.py

if HAVE_PYTHON
gptlpy_DATA = $(python_files)
gptlpy_LTLIBRARIES = python/_gptl.la
python__gptl_la_SOURCES = python/extension.c python/region.c python/region.h
python__gptl_la_CPPFLAGS = $(own_cppflags) $(PYTHON_CPPFLAGS)
python__gptl_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS) -shared
python__gptl_la_LDFLAGS = -module -avoid-version -shared -shrext .abi3.so $(STINT_LIBRARY_LDFLAGS)
python__gptl_la_LIBADD = libgptl.la
# Libtool links the extension again as it installs it, against the installed library.
install_extension = install-gptlpyLTLIBRARIES
$(install_extension): install-libLTLIBRARIES

# With python/site in PYTHONPATH, the tests and the benchmarks import the module from the build tree.
noinst_DATA = python/site.stamp
CLEANFILES += python/site.stamp python/site/gptl/*.*
python/site.stamp: python/_gptl.la $(python_files)
	$(AM_V_GEN)$(MKDIR_P) python/site/gptl && ln -sf ../../.libs/_gptl.abi3.so python/site/gptl && \
	  for file in $(python_files); do cp -f $(srcdir)/$$file python/site/gptl || exit; done && touch $@
endif
