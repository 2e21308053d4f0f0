profile_sources += \
  src/auto/address.c \
  src/auto/address.h \
  src/auto/marks.c \
  src/auto/naming.c \
  src/auto/naming.h \
  src/auto/symbols.h

portable_sources += \
  src/auto/calibration.c \
  src/auto/calibration.h \
  src/auto/edges.c \
  src/auto/edges.h \
  src/auto/filter.c \
  src/auto/filter.h \
  src/auto/hooks.c \
  src/auto/hooks.h \
  src/auto/outermost.c \
  src/auto/outermost.h \
  src/auto/rules.c \
  src/auto/rules.h \
  src/auto/sampling.c \
  src/auto/shadow.c \
  src/auto/shadow.h

if HAVE_LIBDW
profile_sources += src/auto/libdw.c src/auto/libdw.h src/auto/symbols_libdw.c
else
profile_sources += src/auto/symbols_absent.c
endif
