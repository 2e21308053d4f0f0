portable_sources += \
  src/rescue/dump.c \
  src/rescue/dump.h \
  src/rescue/keeper.c \
  src/rescue/keeper.h \
  src/rescue/last_words.c \
  src/rescue/last_words.h \
  src/rescue/signal_stack.c \
  src/rescue/signal_stack.h \
  src/rescue/signals.c \
  src/rescue/signals.h
