shared_sources += \
  src/format/arena.c \
  src/format/arena.h \
  src/format/blob.c \
  src/format/demangle.c \
  src/format/demangle.h \
  src/format/file_names.c \
  src/format/file_names.h \
  src/format/header.c \
  src/format/header.h \
  src/format/kinds.c \
  src/format/kinds.h \
  src/format/layout.h \
  src/format/metrics.h \
  src/format/stamp.c \
  src/format/stamp.h
