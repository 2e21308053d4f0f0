counter_sources += \
  src/core/counter.c \
  src/core/counter.h

library_sources += \
  src/core/joined.h \
  src/core/spans.c \
  src/core/spans.h

shared_sources += \
  src/core/added_calls.c \
  src/core/anchors.c \
  src/core/anchors.h \
  src/core/clock.c \
  src/core/clock.h \
  src/core/exported.h \
  src/core/frames.c \
  src/core/implicit_root.c \
  src/core/implicit_root.h \
  src/core/interval.h \
  src/core/joined.c \
  src/core/listener.h \
  src/core/literals.c \
  src/core/literals.h \
  src/core/lookup.c \
  src/core/lookup.h \
  src/core/meters.c \
  src/core/meters.h \
  src/core/names.c \
  src/core/names.h \
  src/core/nesting.c \
  src/core/nesting.h \
  src/core/overhead.c \
  src/core/padded.c \
  src/core/ranges.c \
  src/core/run.c \
  src/core/run.h \
  src/core/spelling.h \
  src/core/switch.c \
  src/core/thread.h \
  src/core/threads.c \
  src/core/threads.h \
  src/core/timer.c \
  src/core/timer.h \
  src/core/tree.c \
  src/core/tree.h
