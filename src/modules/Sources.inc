library_sources += \
  src/modules/modules.c

shared_sources += \
  src/modules/descriptions.c \
  src/modules/list.h \
  src/modules/slots.h
