portable_sources += src/papi/counters.h
if HAVE_PAPI
portable_sources += \
  src/papi/counters.c \
  src/papi/kinds.c \
  src/papi/kinds.h \
  src/papi/library.c \
  src/papi/library.h \
  src/papi/redirect.c \
  src/papi/redirect.h \
  src/papi/sets.c \
  src/papi/sets.h \
  src/papi/trial.c
else
portable_sources += src/papi/absent.c
endif
