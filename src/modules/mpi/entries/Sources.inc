default_mpi_sources += \
  src/modules/mpi/entries/default_mpi.c

entry_sources += \
  src/modules/mpi/entries/entry.h \
  src/modules/mpi/entries/route.c \
  src/modules/mpi/entries/serve.c
