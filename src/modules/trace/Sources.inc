library_sources += \
  src/modules/trace/timeline.c \
  src/modules/trace/timeline.h \
  src/modules/trace/trace_json.c \
  src/modules/trace/trace_json.h

shared_sources += \
  src/modules/trace/description.c \
  src/modules/trace/trace.c \
  src/modules/trace/trace.h
