command_sources += \
  src/modules/hotspots/flames.c

library_sources += \
  src/modules/hotspots/hotspots.c \
  src/modules/hotspots/recent.h \
  src/modules/hotspots/recording.c \
  src/modules/hotspots/recording.h \
  src/modules/hotspots/ring.c \
  src/modules/hotspots/ring.h \
  src/modules/hotspots/rounds.c \
  src/modules/hotspots/rounds.h \
  src/modules/hotspots/sampler.c \
  src/modules/hotspots/threads.c \
  src/modules/hotspots/threads.h \
  src/modules/hotspots/timer.c

shared_sources += \
  src/modules/hotspots/description.c \
  src/modules/hotspots/finding.c \
  src/modules/hotspots/kernel_time.c \
  src/modules/hotspots/naming.c \
  src/modules/hotspots/reading.c \
  src/modules/hotspots/reading.h \
  src/modules/hotspots/records.h \
  src/modules/hotspots/samples.c \
  src/modules/hotspots/samples.h \
  src/modules/hotspots/sections.c \
  src/modules/hotspots/spots.c \
  src/modules/hotspots/spots.h \
  src/modules/hotspots/stuck.c \
  src/modules/hotspots/views.c \
  src/modules/hotspots/views.h
