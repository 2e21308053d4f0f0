libdw_sources += \
  src/symbols/libdw.c \
  src/symbols/libdw.h \
  src/symbols/lines_libdw.c \
  src/symbols/symbols_libdw.c \
  src/symbols/unwinder_libdw.c

no_libdw_sources += \
  src/symbols/symbols_absent.c \
  src/symbols/unwinder_absent.c

shared_sources += \
  src/symbols/address.c \
  src/symbols/address.h \
  src/symbols/places.c \
  src/symbols/places.h \
  src/symbols/registers.c \
  src/symbols/registers.h \
  src/symbols/symbol_table.c \
  src/symbols/symbols.h \
  src/symbols/unwinder.h
