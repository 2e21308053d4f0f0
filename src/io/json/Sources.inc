command_sources += \
  src/io/json/fields.c \
  src/io/json/fields.h \
  src/io/json/outline.c \
  src/io/json/outline.h \
  src/io/json/plain.c \
  src/io/json/plain.h \
  src/io/json/read.c \
  src/io/json/rows.c \
  src/io/json/rows.h \
  src/io/json/span.c \
  src/io/json/span.h

shared_sources += \
  src/io/json/keys.c \
  src/io/json/keys.h \
  src/io/json/metrics.c \
  src/io/json/metrics.h \
  src/io/json/values.c \
  src/io/json/values.h \
  src/io/json/write.c
