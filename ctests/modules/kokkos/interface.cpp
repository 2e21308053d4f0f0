// This compiles only if the tool's functions have the types that Kokkos's own header expects.
#include <impl/Kokkos_Profiling_C_Interface.h>

#include "modules/kokkos/tool.h"

void offer(Kokkos_Profiling_EventSet &events)
{
    events.init = kokkosp_init_library;
    events.request_tool_settings = kokkosp_request_tool_settings;
    events.begin_parallel_for = kokkosp_begin_parallel_for;
    events.begin_parallel_reduce = kokkosp_begin_parallel_reduce;
    events.begin_parallel_scan = kokkosp_begin_parallel_scan;
    events.begin_fence = kokkosp_begin_fence;
    events.end_parallel_for = kokkosp_end_parallel_for;
    events.end_parallel_reduce = kokkosp_end_parallel_reduce;
    events.end_parallel_scan = kokkosp_end_parallel_scan;
    events.end_fence = kokkosp_end_fence;
    events.push_region = kokkosp_push_profile_region;
    events.pop_region = kokkosp_pop_profile_region;
    events.create_profile_section = kokkosp_create_profile_section;
    events.start_profile_section = kokkosp_start_profile_section;
    events.stop_profile_section = kokkosp_stop_profile_section;
    events.destroy_profile_section = kokkosp_destroy_profile_section;
    events.begin_deep_copy = kokkosp_begin_deep_copy;
    events.end_deep_copy = kokkosp_end_deep_copy;
    events.allocate_data = kokkosp_allocate_data;
    events.deallocate_data = kokkosp_deallocate_data;
}

// The tool's own build declares these two structures itself.
static_assert(sizeof(Kokkos_Profiling_SpaceHandle) == 64, "a space is passed by value");
static_assert(offsetof(Kokkos_Tools_ToolSettings, requires_global_fencing) == 0, "it comes first");
