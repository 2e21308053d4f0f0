command_sources += \
  src/cli/exports/formats.h \
  src/cli/exports/html.c \
  src/cli/exports/lines.c \
  src/cli/exports/steps.c \
  src/cli/exports/text.c \
  src/cli/exports/trees.c
