library_sources += \
  src/modules/openmp/gomp.c \
  src/modules/openmp/gomp.h \
  src/modules/openmp/gomp_calls.h \
  src/modules/openmp/gomp_exports.c \
  src/modules/openmp/gomp_runtime.c \
  src/modules/openmp/gomp_tasks.c \
  src/modules/openmp/ompt.c \
  src/modules/openmp/site_records.c \
  src/modules/openmp/site_records.h \
  src/modules/openmp/team.c \
  src/modules/openmp/team.h

shared_sources += \
  src/modules/openmp/description.c \
  src/modules/openmp/records.h \
  src/modules/openmp/rows.c \
  src/modules/openmp/spreads.c \
  src/modules/openmp/spreads.h \
  src/modules/openmp/sums.c \
  src/modules/openmp/sums.h \
  src/modules/openmp/team_findings.c \
  src/modules/openmp/thread_table.c \
  src/modules/openmp/thread_view.c
