command_sources += \
  src/cli/compare/conditions.c \
  src/cli/compare/conditions.h \
  src/cli/compare/one_tree.c \
  src/cli/compare/one_tree.h \
  src/cli/compare/parts.c \
  src/cli/compare/parts.h \
  src/cli/compare/past.c \
  src/cli/compare/past.h \
  src/cli/compare/plots.c \
  src/cli/compare/sheet.c \
  src/cli/compare/sheet.h

verdict_sources += \
  src/cli/compare/gate.c \
  src/cli/compare/gate.h \
  src/cli/compare/lineup.c \
  src/cli/compare/lineup.h \
  src/cli/compare/noise.c \
  src/cli/compare/shifts.c \
  src/cli/compare/shifts.h
