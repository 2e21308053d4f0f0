library_sources += \
  src/modules/trace/trace.c \
  src/modules/trace/trace.h \
  src/modules/trace/trace_json.c

shared_sources += \
  src/modules/trace/description.c
