command_sources += \
  src/io/runs/archive.c \
  src/io/runs/folder.c \
  src/io/runs/load.c \
  src/io/runs/load.h \
  src/io/runs/matrix.c \
  src/io/runs/pieces.c \
  src/io/runs/runs.c \
  src/io/runs/runs.h
