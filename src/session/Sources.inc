library_sources += \
  src/session/background.c \
  src/session/background.h \
  src/session/capture.c \
  src/session/capture.h \
  src/session/climate.c \
  src/session/ending.c \
  src/session/facts.c \
  src/session/facts.h \
  src/session/interpreter.c \
  src/session/interpreter.h \
  src/session/life.c \
  src/session/life.h \
  src/session/module.h \
  src/session/print.c \
  src/session/print.h \
  src/session/public.h \
  src/session/reserved.c \
  src/session/reserved.h \
  src/session/stand_ins.c \
  src/session/scopes.c \
  src/session/scopes.h

shared_sources += \
  src/session/launch.c \
  src/session/launch.h \
  src/session/output_folder.c \
  src/session/output_folder.h
