command_sources += \
  src/modules/functions/old_names.c \
  src/modules/functions/old_names.h

library_sources += \
  src/modules/functions/calibration.c \
  src/modules/functions/edges.c \
  src/modules/functions/filter.c \
  src/modules/functions/filter.h \
  src/modules/functions/hooks.c \
  src/modules/functions/hooks.h \
  src/modules/functions/rules.c \
  src/modules/functions/sampling.c \
  src/modules/functions/shadow.c

shared_sources += \
  src/modules/functions/description.c \
  src/modules/functions/function_notes.c \
  src/modules/functions/function_notes.h \
  src/modules/functions/functions.c \
  src/modules/functions/hook_time.c \
  src/modules/functions/hook_time.h \
  src/modules/functions/marks.c \
  src/modules/functions/naming.c \
  src/modules/functions/naming.h
