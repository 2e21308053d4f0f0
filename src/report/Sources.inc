command_sources += \
  src/report/columns.c \
  src/report/columns.h \
  src/report/table.c \
  src/report/table.h \
  src/report/view.c \
  src/report/view.h

shared_sources += \
  src/report/findings.c \
  src/report/findings.h \
  src/report/units.c \
  src/report/units.h
