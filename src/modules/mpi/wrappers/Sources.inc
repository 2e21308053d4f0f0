binding_sources += \
  src/modules/mpi/wrappers/binding.c \
  src/modules/mpi/wrappers/binding.h

fortran_wrapper_sources += \
  src/modules/mpi/wrappers/fortran.c \
  src/modules/mpi/wrappers/fortran.h

wrapper_sources += \
  src/modules/mpi/wrappers/arguments.h \
  src/modules/mpi/wrappers/bytes.h \
  src/modules/mpi/wrappers/callers.c \
  src/modules/mpi/wrappers/collectives.c \
  src/modules/mpi/wrappers/completion.c \
  src/modules/mpi/wrappers/completion.h \
  src/modules/mpi/wrappers/device.c \
  src/modules/mpi/wrappers/envelopes.c \
  src/modules/mpi/wrappers/envelopes.h \
  src/modules/mpi/wrappers/errors.c \
  src/modules/mpi/wrappers/groups.c \
  src/modules/mpi/wrappers/groups.h \
  src/modules/mpi/wrappers/lifetime.c \
  src/modules/mpi/wrappers/lookups.c \
  src/modules/mpi/wrappers/lookups.h \
  src/modules/mpi/wrappers/peers.c \
  src/modules/mpi/wrappers/requests.c \
  src/modules/mpi/wrappers/requests.h \
  src/modules/mpi/wrappers/rules.h \
  src/modules/mpi/wrappers/sentinels.c \
  src/modules/mpi/wrappers/sync.c \
  src/modules/mpi/wrappers/wrap.h
