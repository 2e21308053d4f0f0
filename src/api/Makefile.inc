portable_sources += \
  src/api/capture.c \
  src/api/capture.h \
  src/api/claim.c \
  src/api/claim.h \
  src/api/climate.c \
  src/api/climate.h \
  src/api/ending.c \
  src/api/ending.h \
  src/api/facts.c \
  src/api/facts.h \
  src/api/gptl_events.c \
  src/api/gptl_events.h \
  src/api/gptl_memory.c \
  src/api/gptl_queries.c \
  src/api/gptl_run.c \
  src/api/gptl_settings.c \
  src/api/gptl_timers.c \
  src/api/gpu.c \
  src/api/gpu.h \
  src/api/implicit.c \
  src/api/implicit.h \
  src/api/joined.c \
  src/api/joined.h \
  src/api/life.c \
  src/api/life.h \
  src/api/marker.h \
  src/api/output.c \
  src/api/output.h \
  src/api/plugins.c \
  src/api/plugins.h \
  src/api/print.c \
  src/api/print.h \
  src/api/public.h \
  src/api/query.c \
  src/api/query.h \
  src/api/ranks.c \
  src/api/ranks.h \
  src/api/rescue.c \
  src/api/rescue.h \
  src/api/reserved.c \
  src/api/reserved.h \
  src/api/timeline.c \
  src/api/timeline.h

# The command replaces its files in the same way.
profile_sources += \
  src/api/destination.c \
  src/api/destination.h
