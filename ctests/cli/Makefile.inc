cli_scripts = ctests/cli/archives.sh ctests/cli/compare.sh ctests/cli/help.sh ctests/cli/input.sh ctests/cli/names.sh \
  ctests/cli/folders.sh ctests/cli/jobs.sh \
  ctests/cli/page.sh ctests/cli/ranks.sh ctests/cli/report.sh ctests/cli/run.sh \
  ctests/cli/schemas.sh ctests/cli/without_yajl.sh
TESTS += $(cli_scripts)
EXTRA_DIST += $(cli_scripts) ctests/cli/harness.sh ctests/cli/page.cjs ctests/cli/ranks.c \
  ctests/cli/member.c ctests/cli/samples ctests/cli/sharing.sh ctests/cli/subject.c

check_PROGRAMS += ctests/cli/gptl_without_yajl
ctests_cli_gptl_without_yajl_SOURCES = $(run_only_sources)
ctests_cli_gptl_without_yajl_CFLAGS = $(AM_CFLAGS) -DSTINT_WITHOUT_YAJL
ctests_cli_gptl_without_yajl_LDADD = libprofile.la -lm
