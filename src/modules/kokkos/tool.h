/* The functions that Kokkos looks up in its tool, which is libgptl_kokkos.so. They are declared
 * here so that the build needs no Kokkos. A test holds them to the types in Kokkos's own header. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"

#ifndef KOKKOSP_INTERFACE_VERSION
struct Kokkos_Profiling_KokkosPDeviceInfo;

struct Kokkos_Profiling_SpaceHandle {
    char name[64];
};

struct Kokkos_Tools_ToolSettings {
    bool requires_global_fencing;
    bool padding[255];
};
#endif

typedef struct Kokkos_Profiling_SpaceHandle space_handle;

EXPORT void kokkosp_init_library(int position, uint64_t version, uint32_t device_count,
                                 struct Kokkos_Profiling_KokkosPDeviceInfo *devices);
EXPORT void kokkosp_request_tool_settings(uint32_t count,
                                          struct Kokkos_Tools_ToolSettings *settings);

EXPORT void kokkosp_begin_parallel_for(const char *label, uint32_t device, uint64_t *token);
EXPORT void kokkosp_begin_parallel_reduce(const char *label, uint32_t device, uint64_t *token);
EXPORT void kokkosp_begin_parallel_scan(const char *label, uint32_t device, uint64_t *token);
EXPORT void kokkosp_begin_fence(const char *label, uint32_t device, uint64_t *token);
EXPORT void kokkosp_end_parallel_for(uint64_t token);
EXPORT void kokkosp_end_parallel_reduce(uint64_t token);
EXPORT void kokkosp_end_parallel_scan(uint64_t token);
EXPORT void kokkosp_end_fence(uint64_t token);

EXPORT void kokkosp_push_profile_region(const char *label);
EXPORT void kokkosp_pop_profile_region(void);

EXPORT void kokkosp_create_profile_section(const char *label, uint32_t *section);
EXPORT void kokkosp_start_profile_section(uint32_t section);
EXPORT void kokkosp_stop_profile_section(uint32_t section);
EXPORT void kokkosp_destroy_profile_section(uint32_t section);

EXPORT void kokkosp_begin_deep_copy(space_handle to_space, const char *to_label, const void *to,
                                    space_handle from_space, const char *from_label,
                                    const void *from, uint64_t bytes);
EXPORT void kokkosp_end_deep_copy(void);

EXPORT void kokkosp_allocate_data(space_handle space, const char *label, const void *data,
                                  uint64_t bytes);
EXPORT void kokkosp_deallocate_data(space_handle space, const char *label, const void *data,
                                    uint64_t bytes);
