portable_sources += \
  src/rescue/dispositions.c \
  src/rescue/dispositions.h \
  src/rescue/dump.c \
  src/rescue/dump.h \
  src/rescue/keeper.c \
  src/rescue/keeper.h \
  src/rescue/last_words.c \
  src/rescue/last_words.h \
  src/rescue/signal_stack.c \
  src/rescue/signal_stack.h \
  src/rescue/signals.c \
  src/rescue/signals.h \
  src/rescue/stand_ins.c \
  src/rescue/stand_ins.h
