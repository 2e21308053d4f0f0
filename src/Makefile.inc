# What the command shares with the library, but for the processor's counter.
profile_sources = \
  src/auto/address.c \
  src/auto/address.h \
  src/auto/naming.c \
  src/auto/naming.h \
  src/auto/symbols.h \
  src/core/added_calls.c \
  src/core/added_calls.h \
  src/core/arena.c \
  src/core/arena.h \
  src/core/blob.c \
  src/core/blob.h \
  src/core/calls.c \
  src/core/calls.h \
  src/core/clock.c \
  src/core/clock.h \
  src/core/compiler.h \
  src/core/demangle.c \
  src/core/demangle.h \
  src/core/folder.c \
  src/core/folder.h \
  src/core/frames.c \
  src/core/frames.h \
  src/core/functions.c \
  src/core/functions.h \
  src/core/gpu_backend.h \
  src/core/gpu_busy.c \
  src/core/gpu_busy.h \
  src/core/gpu_ledger.c \
  src/core/gpu_ledger.h \
  src/core/guess.h \
  src/core/header.c \
  src/core/header.h \
  src/core/interval.h \
  src/core/key.h \
  src/core/launch.c \
  src/core/launch.h \
  src/core/launcher.c \
  src/core/launcher.h \
  src/core/layout.h \
  src/core/live_file.c \
  src/core/live_file.h \
  src/core/locks.c \
  src/core/locks.h \
  src/core/memory_log.c \
  src/core/memory_log.h \
  src/core/messages.c \
  src/core/messages.h \
  src/core/meters.c \
  src/core/meters.h \
  src/core/metrics.c \
  src/core/metrics.h \
  src/core/mistakes.c \
  src/core/mistakes.h \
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
  src/core/ranges.c \
  src/core/ranges.h \
  src/core/remarks.c \
  src/core/remarks.h \
  src/core/reset.c \
  src/core/reset.h \
  src/core/run.c \
  src/core/run.h \
  src/core/shield.c \
  src/core/shield.h \
  src/core/signal_names.h \
  src/core/spelling.c \
  src/core/spelling.h \
  src/core/step_record.c \
  src/core/step_record.h \
  src/core/stepper.c \
  src/core/stepper.h \
  src/core/steps.c \
  src/core/steps.h \
  src/core/system.c \
  src/core/system.h \
  src/core/text.c \
  src/core/text.h \
  src/core/thread.h \
  src/core/threads.c \
  src/core/threads.h \
  src/core/timer.c \
  src/core/timer.h \
  src/core/trace.c \
  src/core/trace.h \
  src/core/traffic.c \
  src/core/traffic.h \
  src/core/tree.c \
  src/core/tree.h \
  src/core/umbrella.c \
  src/core/umbrella.h \
  src/core/variables.c \
  src/core/variables.h \
  src/core/word_table.c \
  src/core/word_table.h \
  src/core/world.h \
  src/profile/amounts.c \
  src/profile/amounts.h \
  src/profile/append.c \
  src/profile/append.h \
  src/profile/builder.c \
  src/profile/builder.h \
  src/profile/cursor.c \
  src/profile/cursor.h \
  src/profile/figures.h \
  src/profile/gpu_rows.c \
  src/profile/gpu_rows.h \
  src/profile/hook_time.c \
  src/profile/hook_time.h \
  src/profile/merge.c \
  src/profile/merge.h \
  src/profile/metered_rows.c \
  src/profile/metered_rows.h \
  src/profile/notes.c \
  src/profile/notes.h \
  src/profile/pack.c \
  src/profile/pack.h \
  src/profile/profile.c \
  src/profile/profile.h \
  src/profile/rank.c \
  src/profile/rank.h \
  src/profile/ratios.c \
  src/profile/ratios.h \
  src/profile/reading.c \
  src/profile/reading.h \
  src/profile/rename.c \
  src/profile/rename.h \
  src/profile/series.c \
  src/profile/series.h \
  src/profile/shares.c \
  src/profile/shares.h \
  src/profile/snapshot.c \
  src/profile/snapshot.h \
  src/profile/snapshot_pack.c \
  src/profile/snapshot_pack.h \
  src/profile/stats.c \
  src/profile/stats.h \
  src/profile/tallies.c \
  src/profile/tallies.h \
  src/profile/thread_series.c \
  src/profile/thread_series.h \
  src/profile/trends.c \
  src/profile/trends.h \
  src/report/by_timer.c \
  src/report/by_timer.h \
  src/report/climate.h \
  src/report/climate_process.c \
  src/report/climate_statistics.c \
  src/report/columns.c \
  src/report/columns.h \
  src/report/event_tables.c \
  src/report/event_tables.h \
  src/report/exclude_list.c \
  src/report/exclude_list.h \
  src/report/findings.c \
  src/report/findings.h \
  src/report/function_notes.c \
  src/report/function_notes.h \
  src/report/gpu_tables.c \
  src/report/gpu_tables.h \
  src/report/json.c \
  src/report/json_keys.c \
  src/report/json_keys.h \
  src/report/json_metrics.c \
  src/report/json_metrics.h \
  src/report/json_series.c \
  src/report/json_series.h \
  src/report/json_values.c \
  src/report/json_values.h \
  src/report/metric_cells.c \
  src/report/metric_cells.h \
  src/report/metric_columns.c \
  src/report/metric_columns.h \
  src/report/mpi_tables.c \
  src/report/mpi_tables.h \
  src/report/outline.c \
  src/report/outline.h \
  src/report/parents.c \
  src/report/parents.h \
  src/report/process_text.c \
  src/report/step_findings.c \
  src/report/step_findings.h \
  src/report/summary_text.c \
  src/report/table.c \
  src/report/table.h \
  src/report/warnings.c \
  src/report/warnings.h \
  src/report/throughput.c \
  src/report/throughput.h \
  src/report/units.c \
  src/report/units.h \
  src/report/writers.h

# The rest, but for MPI. The tests have stand-ins for that and the counter.
portable_sources = \
  src/api/capture.c \
  src/api/capture.h \
  src/api/climate.c \
  src/api/climate.h \
  src/api/destination.c \
  src/api/destination.h \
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
  src/api/timeline.h \
  src/auto/calibration.c \
  src/auto/calibration.h \
  src/auto/edges.c \
  src/auto/edges.h \
  src/auto/filter.c \
  src/auto/filter.h \
  src/auto/hooks.c \
  src/auto/hooks.h \
  src/auto/rules.c \
  src/auto/rules.h \
  src/auto/sampling.c \
  src/auto/shadow.c \
  src/auto/shadow.h \
  src/metrics/catalogue.c \
  src/metrics/catalogue.h \
  src/metrics/events.c \
  src/metrics/events.h \
  src/metrics/selection.c \
  src/metrics/selection.h \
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
  src/report/trace_json.c \
  src/report/trace_json.h

portable_sources += src/papi/counters.h
if HAVE_PAPI
portable_sources += \
  src/papi/counters.c \
  src/papi/library.c \
  src/papi/library.h \
  src/papi/redirect.c \
  src/papi/redirect.h \
  src/papi/sets.c \
  src/papi/sets.h \
  src/papi/trial.c
else
portable_sources += src/papi/absent.c
endif

if HAVE_LIBDW
profile_sources += src/auto/libdw.c src/auto/libdw.h src/auto/symbols_libdw.c
else
profile_sources += src/auto/symbols_absent.c
endif

noinst_LTLIBRARIES = libprofile.la
libprofile_la_SOURCES = $(profile_sources) src/core/counter.c src/core/counter.h
libprofile_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
libprofile_la_LDFLAGS =

lib_LTLIBRARIES += libgptl.la
include_HEADERS += include/gptl.h include/gptl_scope.h
libgptl_la_SOURCES = $(portable_sources)
libgptl_la_LIBADD = libprofile.la
libgptl_la_CFLAGS = $(AM_CFLAGS) $(STINT_LIBRARY_CFLAGS)
# GPTL's soname, libgptl.so.0, so that its binaries run unchanged.
libgptl_la_LDFLAGS = -version-info 0:0:0 $(STINT_LIBRARY_LDFLAGS) -Wl,--version-script=packaging/libgptl.map
EXTRA_libgptl_la_DEPENDENCIES = packaging/libgptl.map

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
  src/mpi/timeline.c \
  src/mpi/timeline.h \
  src/mpi/world.c
else
libgptl_la_SOURCES += src/mpi/absent.c
endif
