library_sources += \
  src/api/gptl_events.c \
  src/api/gptl_memory.c \
  src/api/gptl_queries.c \
  src/api/gptl_run.c \
  src/api/gptl_timers.c

mpi_sources += \
  src/api/gptl_mpi.c
