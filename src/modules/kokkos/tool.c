/* Passes Kokkos's events on to the library. The tool is a library of its own, so that libgptl
 * defines none of these names in a program that uses another tool. */
#include "modules/kokkos/tool.h"

#include "modules/kokkos/kokkos.h"

void kokkosp_init_library(int position, uint64_t version, uint32_t device_count,
                          struct Kokkos_Profiling_KokkosPDeviceInfo *devices)
{
    (void)position, (void)version, (void)device_count, (void)devices;
    stint_kokkos_attach();
}

/* Unless it is told otherwise, Kokkos waits for the device before and after every kernel. */
void kokkosp_request_tool_settings(uint32_t count, struct Kokkos_Tools_ToolSettings *settings)
{
    if (count > 0)
        settings->requires_global_fencing = false;
}

void kokkosp_begin_parallel_for(const char *label, uint32_t device, uint64_t *token)
{
    (void)device;
    *token = stint_kokkos_begin_kernel(label);
}

void kokkosp_begin_fence(const char *label, uint32_t device, uint64_t *token)
{
    (void)device;
    *token = stint_kokkos_begin_fence(label);
}

void kokkosp_end_parallel_for(uint64_t token)
{
    stint_kokkos_end(token);
}

#define SAME_AS(function) __attribute__((alias(#function))) __typeof__(function)
SAME_AS(kokkosp_begin_parallel_for) kokkosp_begin_parallel_reduce;
SAME_AS(kokkosp_begin_parallel_for) kokkosp_begin_parallel_scan;
SAME_AS(kokkosp_end_parallel_for) kokkosp_end_parallel_reduce;
SAME_AS(kokkosp_end_parallel_for) kokkosp_end_parallel_scan;
SAME_AS(kokkosp_end_parallel_for) kokkosp_end_fence;

void kokkosp_push_profile_region(const char *label)
{
    stint_kokkos_push_region(label);
}

void kokkosp_pop_profile_region(void)
{
    stint_kokkos_pop_region();
}

void kokkosp_create_profile_section(const char *label, uint32_t *section)
{
    *section = stint_kokkos_create_section(label);
}

void kokkosp_start_profile_section(uint32_t section)
{
    stint_kokkos_start_section(section);
}

void kokkosp_stop_profile_section(uint32_t section)
{
    stint_kokkos_stop_section(section);
}

void kokkosp_destroy_profile_section(uint32_t section)
{
    stint_kokkos_destroy_section(section);
}

void kokkosp_begin_deep_copy(space_handle to_space, const char *to_label, const void *to,
                             space_handle from_space, const char *from_label, const void *from,
                             uint64_t bytes)
{
    (void)to, (void)from;
    stint_kokkos_begin_copy((struct kokkos_view){from_space.name, from_label},
                            (struct kokkos_view){to_space.name, to_label}, bytes);
}

void kokkosp_end_deep_copy(void)
{
    stint_kokkos_end_copy();
}

void kokkosp_allocate_data(space_handle space, const char *label, const void *data, uint64_t bytes)
{
    (void)label, (void)data;
    stint_kokkos_count_memory(space.name, (int64_t)bytes);
}

void kokkosp_deallocate_data(space_handle space, const char *label, const void *data,
                             uint64_t bytes)
{
    (void)label, (void)data;
    stint_kokkos_count_memory(space.name, (int64_t)-bytes);
}
