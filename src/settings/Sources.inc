shared_sources += \
  src/settings/options.c \
  src/settings/options.h \
  src/settings/variables.c \
  src/settings/variables.h
