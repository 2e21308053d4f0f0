command_sources += \
  src/io/climate_text/read.c

shared_sources += \
  src/io/climate_text/climate.h \
  src/io/climate_text/write_process.c \
  src/io/climate_text/write_statistics.c
