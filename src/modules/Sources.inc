shared_sources += \
  src/modules/descriptions.c \
  src/modules/list.h
