library_sources += \
  src/modules/mpi/calls.c \
  src/modules/mpi/calls.h \
  src/modules/mpi/communicators.c \
  src/modules/mpi/site_search.c \
  src/modules/mpi/site_search.h \
  src/modules/mpi/traffic.c

mpi_sources += \
  src/modules/mpi/family.c \
  src/modules/mpi/family.h \
  src/modules/mpi/job.c \
  src/modules/mpi/job.h \
  src/modules/mpi/job_trace.c \
  src/modules/mpi/late.h \
  src/modules/mpi/loaded.c \
  src/modules/mpi/matrix.c \
  src/modules/mpi/muster.c \
  src/modules/mpi/reduce.c \
  src/modules/mpi/static_mpi.c \
  src/modules/mpi/summary.c \
  src/modules/mpi/summary.h \
  src/modules/mpi/symbols.h \
  src/modules/mpi/world.c \
  src/modules/mpi/world.h

no_mpi_sources += \
  src/modules/mpi/absent.c

shared_sources += \
  src/modules/mpi/communicators.h \
  src/modules/mpi/description.c \
  src/modules/mpi/reader.c \
  src/modules/mpi/reader.h \
  src/modules/mpi/site.h \
  src/modules/mpi/sizes.c \
  src/modules/mpi/sizes.h \
  src/modules/mpi/stuck.c \
  src/modules/mpi/tables.c \
  src/modules/mpi/traffic.h \
  src/modules/mpi/transfer.c \
  src/modules/mpi/transfer.h
