portable_sources += \
  src/metrics/catalogue.c \
  src/metrics/catalogue.h \
  src/metrics/events.c \
  src/metrics/events.h \
  src/metrics/selection.c \
  src/metrics/selection.h
