shared_sources += \
  src/settings/options.c \
  src/settings/options.h \
  src/settings/table.c
