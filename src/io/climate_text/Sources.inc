command_sources += \
  src/io/climate_text/read.c

shared_sources += \
  src/io/climate_text/write.c
