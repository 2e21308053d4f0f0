command_sources += \
  src/io/gptl_text/read_process.c \
  src/io/gptl_text/read_rows.c \
  src/io/gptl_text/read_rows.h \
  src/io/gptl_text/read_summary.c

shared_sources += \
  src/io/gptl_text/by_timer.c \
  src/io/gptl_text/columns.c \
  src/io/gptl_text/columns.h \
  src/io/gptl_text/outline.c \
  src/io/gptl_text/table.c \
  src/io/gptl_text/table.h \
  src/io/gptl_text/write_process.c \
  src/io/gptl_text/write_summary.c
