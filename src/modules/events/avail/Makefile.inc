bin_PROGRAMS += gptl_avail
gptl_avail_SOURCES = src/modules/events/avail/main.c
gptl_avail_LDFLAGS =
gptl_avail_LDADD = libgptl.la
if WRAPPERS_IN_LIBGPTL
if !BUILDS_SHARED
gptl_avail_LDADD += $(MPI_LIBS)
endif
endif
