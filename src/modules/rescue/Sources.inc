library_sources += \
  src/modules/rescue/dispositions.c \
  src/modules/rescue/dump.c \
  src/modules/rescue/last_words.c \
  src/modules/rescue/rescue.c \
  src/modules/rescue/rescue.h \
  src/modules/rescue/saving.h \
  src/modules/rescue/signal_stack.c \
  src/modules/rescue/signals.c \
  src/modules/rescue/signals.h \
  src/modules/rescue/snapshot_thread.c \
  src/modules/rescue/stand_ins.c

shared_sources += \
  src/modules/rescue/description.c \
  src/modules/rescue/live_file.c
