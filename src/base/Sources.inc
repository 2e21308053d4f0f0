command_sources += \
  src/base/failure.c \
  src/base/failure.h

library_sources += \
  src/base/redirect.c \
  src/base/redirect.h

shared_sources += \
  src/base/arrays.h \
  src/base/compiler.h \
  src/base/constant_memory.c \
  src/base/constant_memory.h \
  src/base/description.h \
  src/base/destination.c \
  src/base/destination.h \
  src/base/environment.c \
  src/base/environment.h \
  src/base/float_state.h \
  src/base/key.h \
  src/base/launcher.c \
  src/base/launcher.h \
  src/base/loader.c \
  src/base/loader.h \
  src/base/locks.c \
  src/base/locks.h \
  src/base/messages.c \
  src/base/messages.h \
  src/base/processes.c \
  src/base/processes.h \
  src/base/processors.c \
  src/base/processors.h \
  src/base/signal_names.h \
  src/base/system.c \
  src/base/system.h \
  src/base/text.c \
  src/base/text.h \
  src/base/word_table.c \
  src/base/word_table.h \
  src/base/world.h
