# All but the processor's counter and MPI, for which the tests have stand-ins.
portable_sources = \
  src/api/capture.c \
  src/api/capture.h \
  src/api/destination.c \
  src/api/destination.h \
  src/api/facts.c \
  src/api/facts.h \
  src/api/gptl_events.c \
  src/api/gptl_memory.c \
  src/api/gptl_queries.c \
  src/api/gptl_run.c \
  src/api/gptl_settings.c \
  src/api/gptl_timers.c \
  src/api/life.c \
  src/api/life.h \
  src/api/marker.h \
  src/api/output.c \
  src/api/output.h \
  src/api/print.c \
  src/api/print.h \
  src/api/public.h \
  src/api/query.c \
  src/api/query.h \
  src/api/ranks.c \
  src/api/ranks.h \
  src/api/reserved.c \
  src/api/reserved.h \
  src/core/arena.c \
  src/core/arena.h \
  src/core/calls.c \
  src/core/calls.h \
  src/core/clock.c \
  src/core/clock.h \
  src/core/compiler.h \
  src/core/folder.c \
  src/core/folder.h \
  src/core/frames.c \
  src/core/frames.h \
  src/core/guess.h \
  src/core/header.c \
  src/core/header.h \
  src/core/interval.h \
  src/core/key.h \
  src/core/layout.h \
  src/core/locks.c \
  src/core/locks.h \
  src/core/memory_log.c \
  src/core/memory_log.h \
  src/core/messages.c \
  src/core/messages.h \
  src/core/names.c \
  src/core/names.h \
  src/core/nesting.c \
  src/core/nesting.h \
  src/core/openmp.c \
  src/core/openmp.h \
  src/core/options.c \
  src/core/options.h \
  src/core/overhead.c \
  src/core/overhead.h \
  src/core/padded.c \
  src/core/padded.h \
  src/core/reset.c \
  src/core/reset.h \
  src/core/run.c \
  src/core/run.h \
  src/core/system.c \
  src/core/system.h \
  src/core/text.c \
  src/core/text.h \
  src/core/thread.h \
  src/core/threads.c \
  src/core/threads.h \
  src/core/timer.c \
  src/core/timer.h \
  src/core/traffic.c \
  src/core/traffic.h \
  src/core/tree.c \
  src/core/tree.h \
  src/core/umbrella.c \
  src/core/umbrella.h \
  src/core/world.h \
  src/profile/append.c \
  src/profile/append.h \
  src/profile/figures.h \
  src/profile/merge.c \
  src/profile/merge.h \
  src/profile/notes.c \
  src/profile/notes.h \
  src/profile/pack.c \
  src/profile/pack.h \
  src/profile/profile.c \
  src/profile/profile.h \
  src/profile/rank.c \
  src/profile/rank.h \
  src/profile/reading.c \
  src/profile/reading.h \
  src/profile/snapshot.c \
  src/profile/snapshot.h \
  src/profile/stats.c \
  src/profile/stats.h \
  src/report/by_timer.c \
  src/report/by_timer.h \
  src/report/columns.c \
  src/report/columns.h \
  src/report/json.c \
  src/report/json_values.c \
  src/report/json_values.h \
  src/report/mpi_tables.c \
  src/report/mpi_tables.h \
  src/report/outline.c \
  src/report/outline.h \
  src/report/process_text.c \
  src/report/summary_text.c \
  src/report/table.c \
  src/report/table.h \
  src/report/writers.h

lib_LTLIBRARIES += libgptl.la
include_HEADERS += include/gptl.h
libgptl_la_SOURCES = $(portable_sources) src/core/counter.c src/core/counter.h
libgptl_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
# GPTL's soname, libgptl.so.0, so that its binaries run unchanged.
libgptl_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS)

if HAVE_MPI
include_HEADERS += include/gptlmpi.h
libgptl_la_SOURCES += \
  src/mpi/gptl_mpi.c \
  src/mpi/job.c \
  src/mpi/job.h \
  src/mpi/matrix.c \
  src/mpi/matrix.h \
  src/mpi/reduce.c \
  src/mpi/reduce.h \
  src/mpi/summary.c \
  src/mpi/summary.h \
  src/mpi/symbols.h \
  src/mpi/world.c
else
libgptl_la_SOURCES += src/mpi/absent.c
endif
