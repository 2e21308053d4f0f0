command_sources += \
  src/cli/commands/diff.c \
  src/cli/commands/diff.h \
  src/cli/commands/diff_sheet.c \
  src/cli/commands/history.c \
  src/cli/commands/report.c \
  src/cli/commands/run.c \
  src/cli/commands/scale.c \
  src/cli/commands/top.c
