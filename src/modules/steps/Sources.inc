shared_sources += \
  src/modules/steps/description.c \
  src/modules/steps/sections.c \
  src/modules/steps/series.c \
  src/modules/steps/series.h \
  src/modules/steps/step_findings.c \
  src/modules/steps/step_findings.h \
  src/modules/steps/step_record.c \
  src/modules/steps/step_record.h \
  src/modules/steps/steps.c \
  src/modules/steps/steps.h \
  src/modules/steps/thread_series.c \
  src/modules/steps/trends.c \
  src/modules/steps/trends.h
