command_sources += \
  src/report/columns.c \
  src/report/exclusion.c \
  src/report/exclusion.h \
  src/report/table.c \
  src/report/table.h \
  src/report/view.c \
  src/report/view.h

shared_sources += \
  src/report/columns.h \
  src/report/diagnosis.c \
  src/report/diagnosis.h \
  src/report/findings.c \
  src/report/findings.h \
  src/report/general_findings.c \
  src/report/listing.h \
  src/report/units.c \
  src/report/units.h
