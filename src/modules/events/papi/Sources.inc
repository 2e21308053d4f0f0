no_papi_sources += \
  src/modules/events/papi/absent.c

papi_sources += \
  src/modules/events/papi/counters.c \
  src/modules/events/papi/counters.h \
  src/modules/events/papi/kinds.c \
  src/modules/events/papi/library.c \
  src/modules/events/papi/library.h \
  src/modules/events/papi/sets.c \
  src/modules/events/papi/trial.c
