binding_sources += \
  src/modules/mpi/wrappers/binding.c \
  src/modules/mpi/wrappers/binding.h

fortran_wrapper_sources += \
  src/modules/mpi/wrappers/lifetime_fortran.c \
  src/modules/mpi/wrappers/quirks_f08.c

wrapper_sources += \
  src/modules/mpi/wrappers/arguments.h \
  src/modules/mpi/wrappers/bytes.h \
  src/modules/mpi/wrappers/collectives.c \
  src/modules/mpi/wrappers/completion.c \
  src/modules/mpi/wrappers/completion.h \
  src/modules/mpi/wrappers/device.c \
  src/modules/mpi/wrappers/device.h \
  src/modules/mpi/wrappers/errors.c \
  src/modules/mpi/wrappers/errors.h \
  src/modules/mpi/wrappers/fortran.h \
  src/modules/mpi/wrappers/lifetime.c \
  src/modules/mpi/wrappers/lifetime.h \
  src/modules/mpi/wrappers/peers.c \
  src/modules/mpi/wrappers/peers.h \
  src/modules/mpi/wrappers/pending.c \
  src/modules/mpi/wrappers/pending.h \
  src/modules/mpi/wrappers/requests.c \
  src/modules/mpi/wrappers/requests.h \
  src/modules/mpi/wrappers/rules.h \
  src/modules/mpi/wrappers/sentinels.c \
  src/modules/mpi/wrappers/shape.c \
  src/modules/mpi/wrappers/shape.h \
  src/modules/mpi/wrappers/sync.c \
  src/modules/mpi/wrappers/sync.h \
  src/modules/mpi/wrappers/types.c \
  src/modules/mpi/wrappers/types.h \
  src/modules/mpi/wrappers/wrap.h
