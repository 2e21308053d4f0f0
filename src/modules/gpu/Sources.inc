library_sources += \
  src/modules/gpu/gpu.c \
  src/modules/gpu/gpu.h

shared_sources += \
  src/modules/gpu/accounting.c \
  src/modules/gpu/accounting.h \
  src/modules/gpu/backend.h \
  src/modules/gpu/busy_time.c \
  src/modules/gpu/description.c \
  src/modules/gpu/records.h \
  src/modules/gpu/rows.c \
  src/modules/gpu/tables.c
