page_scripts = src/cli/page/data.js src/cli/page/flame.js src/cli/page/tree.js src/cli/page/steps.js \
  src/cli/page/details.js src/cli/page/matrix.js src/cli/page/start.js
page_files = src/cli/page/page.html src/cli/page/page.css $(page_scripts)
EXTRA_DIST += $(page_files) src/cli/gptl.1 src/cli/gptl.bash

dist_pkgdata_DATA = doc/profile.schema.json

include src/cli/compare/Makefile.inc

if HAVE_JANSSON
bin_PROGRAMS = gptl
man1_MANS = src/cli/gptl.1
gptl_SOURCES = \
  $(compare_sources) \
  src/cli/cli.c \
  src/cli/cli.h \
  src/cli/exclusion.c \
  src/cli/exclusion.h \
  src/cli/flat_profile.c \
  src/cli/flat_profile.h \
  src/cli/folder.c \
  src/cli/folder.h \
  src/cli/formats.h \
  src/cli/input.c \
  src/cli/input.h \
  src/cli/json_fields.c \
  src/cli/json_fields.h \
  src/cli/json_outline.c \
  src/cli/json_outline.h \
  src/cli/json_plain.c \
  src/cli/json_plain.h \
  src/cli/json_span.c \
  src/cli/json_span.h \
  src/cli/json_rows.c \
  src/cli/json_rows.h \
  src/cli/load.c \
  src/cli/load.h \
  src/cli/main.c \
  src/cli/matrix.c \
  src/cli/matrix.h \
  src/cli/number_set.c \
  src/cli/number_set.h \
  src/cli/old_names.c \
  src/cli/old_names.h \
  src/cli/output.c \
  src/cli/output.h \
  src/cli/pieces.c \
  src/cli/pieces.h \
  src/cli/raw_check.c \
  src/cli/raw_check.h \
  src/cli/raw_file.c \
  src/cli/raw_file.h \
  src/cli/read_climate_text.c \
  src/cli/read_json.c \
  src/cli/read_process_text.c \
  src/cli/read_raw.c \
  src/cli/read_raw.h \
  src/cli/read_summary_text.c \
  src/cli/readers.h \
  src/cli/report.c \
  src/cli/run.c \
  src/cli/runs.c \
  src/cli/runs.h \
  src/cli/table.c \
  src/cli/table.h \
  src/cli/text_rows.c \
  src/cli/text_rows.h \
  src/cli/top.c \
  src/cli/view.c \
  src/cli/view.h \
  src/cli/whereabouts.c \
  src/cli/whereabouts.h \
  src/cli/write_html.c \
  src/cli/write_lines.c \
  src/cli/write_steps.c \
  src/cli/write_text.c \
  src/cli/write_trees.c \
  src/mpi/absent.c
nodist_gptl_SOURCES = page.c
gptl_CFLAGS = $(AM_CFLAGS)
gptl_LDFLAGS =
gptl_LDADD = libprofile.la $(JANSSON_LIBS) -lm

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
endif
