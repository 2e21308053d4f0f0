library_sources += \
  src/modules/events/catalogue.c \
  src/modules/events/events.c \
  src/modules/events/events.h \
  src/modules/events/selection.c

shared_sources += \
  src/modules/events/description.c \
  src/modules/events/event_tables.c \
  src/modules/events/memory_log.c
