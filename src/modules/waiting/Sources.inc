library_sources += \
  src/modules/waiting/accounts.c \
  src/modules/waiting/accounts.h \
  src/modules/waiting/conference.c \
  src/modules/waiting/conference.h \
  src/modules/waiting/judge.c \
  src/modules/waiting/judge.h \
  src/modules/waiting/log.c \
  src/modules/waiting/log.h \
  src/modules/waiting/marks.c \
  src/modules/waiting/marks.h \
  src/modules/waiting/series.c \
  src/modules/waiting/series.h \
  src/modules/waiting/verdict.c

shared_sources += \
  src/modules/waiting/description.c \
  src/modules/waiting/efficiency.c \
  src/modules/waiting/efficiency.h \
  src/modules/waiting/imbalance.c \
  src/modules/waiting/sections.c \
  src/modules/waiting/waiting.h
