library_sources += \
  src/modules/gpu/gpu.c \
  src/modules/gpu/gpu.h

shared_sources += \
  src/modules/gpu/accounting.c \
  src/modules/gpu/accounting.h \
  src/modules/gpu/backend.h \
  src/modules/gpu/busy_time.c \
  src/modules/gpu/description.c \
  src/modules/gpu/devices.c \
  src/modules/gpu/findings.c \
  src/modules/gpu/idle_time.h \
  src/modules/gpu/launches.c \
  src/modules/gpu/listings.c \
  src/modules/gpu/pauses.c \
  src/modules/gpu/records.h \
  src/modules/gpu/rows.c \
  src/modules/gpu/sections.c \
  src/modules/gpu/sections.h \
  src/modules/gpu/tables.c
