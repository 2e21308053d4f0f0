library_sources += \
  src/modules/health/control_groups.c \
  src/modules/health/glance.c \
  src/modules/health/health.c \
  src/modules/health/ledger.c \
  src/modules/health/ledger.h \
  src/modules/health/probe.c \
  src/modules/health/probe.h \
  src/modules/health/threads.c

shared_sources += \
  src/modules/health/by_step.c \
  src/modules/health/description.c \
  src/modules/health/diagnose.h \
  src/modules/health/findings.c \
  src/modules/health/listings.c \
  src/modules/health/ranks.c \
  src/modules/health/ranks.h \
  src/modules/health/sections.c \
  src/modules/health/starvation.c
