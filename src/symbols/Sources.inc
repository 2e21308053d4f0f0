libdw_sources += \
  src/symbols/libdw.h \
  src/symbols/lines_libdw.c \
  src/symbols/symbols_libdw.c

no_libdw_sources += \
  src/symbols/symbols_absent.c

shared_sources += \
  src/symbols/address.c \
  src/symbols/address.h \
  src/symbols/places.c \
  src/symbols/places.h \
  src/symbols/symbol_table.c \
  src/symbols/symbols.h
