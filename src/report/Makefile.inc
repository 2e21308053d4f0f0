profile_sources += \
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
  src/report/throughput.c \
  src/report/throughput.h \
  src/report/units.c \
  src/report/units.h \
  src/report/warnings.c \
  src/report/warnings.h \
  src/report/writers.h

portable_sources += \
  src/report/trace_json.c \
  src/report/trace_json.h
