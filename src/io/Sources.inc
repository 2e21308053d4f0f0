command_sources += \
  src/io/input.c \
  src/io/input.h \
  src/io/readers.h

shared_sources += \
  src/io/writers.h
