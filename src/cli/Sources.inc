command_sources += \
  src/cli/cli.c \
  src/cli/cli.h \
  src/cli/main.c
