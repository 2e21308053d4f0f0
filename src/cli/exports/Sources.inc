command_sources += \
  src/cli/exports/formats.h \
  src/cli/exports/html.c \
  src/cli/exports/html.h \
  src/cli/exports/html_findings.c \
  src/cli/exports/lines.c \
  src/cli/exports/listings.c \
  src/cli/exports/listings.h \
  src/cli/exports/steps.c \
  src/cli/exports/text.c \
  src/cli/exports/trees.c
