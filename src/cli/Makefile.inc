page_scripts = src/cli/page/data.js src/cli/page/state.js src/cli/page/rows.js src/cli/page/flame.js \
  src/cli/page/tree.js src/cli/page/search.js src/cli/page/steps.js src/cli/page/details.js \
  src/cli/page/matrix.js src/cli/page/tables.js src/cli/page/findings.js src/cli/page/start.js
page_files = src/cli/page/page.html src/cli/page/page.css $(page_scripts)
EXTRA_DIST += $(page_files) src/cli/gptl.1 src/cli/gptl.bash

dist_pkgdata_DATA = doc/profile.schema.json

bin_PROGRAMS = gptl
man1_MANS = src/cli/gptl.1
gptl_CFLAGS = $(AM_CFLAGS)
gptl_LDFLAGS =
gptl_LDADD = libprofile.la $(YAJL_LIBS) $(ZLIB_LIBS) -lm

# gptl run reads no profile, and so needs no JSON library.
run_only_sources = src/base/failure.c src/cli/cli.c src/cli/commands/run.c src/cli/main.c $(no_mpi_sources)

if HAVE_YAJL
gptl_SOURCES = $(command_sources) $(verdict_sources) $(no_mpi_sources)
nodist_gptl_SOURCES = page.c
else
gptl_SOURCES = $(run_only_sources)
gptl_CFLAGS += -DSTINT_WITHOUT_YAJL
endif

# Each part of the page as an array of bytes.
page.c: $(page_files)
	$(AM_V_GEN)embed() { \
	  echo "const char $$1[] = {"; shift; \
	  (cd $(srcdir) && cat "$$@") | od -A n -v -t u1 | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; }; \
	{ embed page_html src/cli/page/page.html && embed page_css src/cli/page/page.css && \
	  embed page_js $(page_scripts); } >$@.part && mv $@.part $@
CLEANFILES += page.c

completiondir = $(datadir)/bash-completion/completions
install-data-local:
	$(MKDIR_P) '$(DESTDIR)$(completiondir)'
	$(INSTALL_DATA) $(srcdir)/src/cli/gptl.bash '$(DESTDIR)$(completiondir)/gptl'
uninstall-local:
	rm -f '$(DESTDIR)$(completiondir)/gptl'
