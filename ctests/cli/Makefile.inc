cli_scripts = ctests/cli/compare.sh ctests/cli/help.sh ctests/cli/input.sh ctests/cli/names.sh \
  ctests/cli/folders.sh ctests/cli/jobs.sh \
  ctests/cli/page.sh ctests/cli/ranks.sh ctests/cli/report.sh ctests/cli/run.sh \
  ctests/cli/schemas.sh
TESTS += $(cli_scripts)
EXTRA_DIST += $(cli_scripts) ctests/cli/harness.sh ctests/cli/page.cjs ctests/cli/ranks.c \
  ctests/cli/member.c ctests/cli/samples ctests/cli/sharing.sh ctests/cli/subject.c
