release_scripts = ctests/release/cmake.sh ctests/release/configure.sh \
  ctests/release/interface.sh ctests/release/layers.sh ctests/release/manual.sh \
  ctests/release/scopes.sh ctests/release/settings.sh
TESTS += $(release_scripts)
EXTRA_DIST += $(release_scripts) ctests/release/constants.txt ctests/release/documents.sh \
  ctests/release/installs.sh ctests/release/scopes.c ctests/release/scopes.cpp ctests/release/symbols.txt \
  ctests/release/blocks.awk ctests/release/users

check_PROGRAMS += ctests/release/list_settings
ctests_release_list_settings_SOURCES = ctests/release/list_settings.c $(no_mpi_sources)
ctests_release_list_settings_CFLAGS = $(AM_CFLAGS)
ctests_release_list_settings_LDADD = libprofile.la -lm
