/* What the Kokkos tool (tool.c) tells the library. Any thread may call these functions, and any
 * text may be empty or of any length. */
#pragma once

#include <stdint.h>

#include "base/compiler.h"

#define KOKKOS_TOOL_FILE "libgptl_kokkos.so"
/* Kokkos takes its tool from the first variable since release 3.7, and from the second before. */
#define KOKKOS_TOOL_VARIABLE "KOKKOS_TOOLS_LIBS"
#define KOKKOS_OLD_TOOL_VARIABLE "KOKKOS_PROFILE_LIBRARY"

/* Begins a run that is reported at exit, unless one is on. */
EXPORT void stint_kokkos_attach(void);

/* These two return the token that stint_kokkos_end takes. */
EXPORT uint64_t stint_kokkos_begin_kernel(const char *label);
EXPORT uint64_t stint_kokkos_begin_fence(const char *label);
EXPORT void stint_kokkos_end(uint64_t token);

EXPORT void stint_kokkos_push_region(const char *label);
EXPORT void stint_kokkos_pop_region(void);

/* This is one side of a deep copy. */
struct kokkos_view {
    const char *space, *label;
};

EXPORT void stint_kokkos_begin_copy(struct kokkos_view from, struct kokkos_view to, uint64_t bytes);
EXPORT void stint_kokkos_end_copy(void);

/* Sections may overlap, and may stop on another thread than they started on. */
EXPORT uint32_t stint_kokkos_create_section(const char *label);
EXPORT void stint_kokkos_start_section(uint32_t number);
EXPORT void stint_kokkos_stop_section(uint32_t number);
EXPORT void stint_kokkos_destroy_section(uint32_t number);

/* The change is negative if memory was freed. */
EXPORT void stint_kokkos_count_memory(const char *space, int64_t change);
