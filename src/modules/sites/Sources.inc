library_sources += \
  src/modules/sites/module.c

shared_sources += \
  src/modules/sites/description.c \
  src/modules/sites/layers.c \
  src/modules/sites/layers.h \
  src/modules/sites/list.c \
  src/modules/sites/list.h \
  src/modules/sites/naming.c \
  src/modules/sites/rows.c \
  src/modules/sites/rows.h \
  src/modules/sites/section.c \
  src/modules/sites/sites.h
