command_sources += \
  src/io/raw/check.c \
  src/io/raw/file.c \
  src/io/raw/file.h \
  src/io/raw/number_set.c \
  src/io/raw/positions.c \
  src/io/raw/read.c \
  src/io/raw/read.h
