command_sources += \
  src/io/json/parse.c \
  src/io/json/read.c

shared_sources += \
  src/io/json/document.c \
  src/io/json/document.h \
  src/io/json/keys.h \
  src/io/json/values.c \
  src/io/json/values.h \
  src/io/json/write.c
