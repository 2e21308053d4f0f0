kokkos_tool_sources += \
  src/modules/kokkos/tool.c \
  src/modules/kokkos/tool.h \
  src/modules/kokkos/variables.c

library_sources += \
  src/modules/kokkos/kokkos.c \
  src/modules/kokkos/kokkos.h \
  src/modules/kokkos/labels.c \
  src/modules/kokkos/labels.h

shared_sources += \
  src/modules/kokkos/copies.c \
  src/modules/kokkos/description.c \
  src/modules/kokkos/peaks.c \
  src/modules/kokkos/records.h
