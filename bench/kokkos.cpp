// What the tool adds to an empty kernel of a real Kokkos, with Kokkos's own work to call a tool.
#include <Kokkos_Core.hpp>

#include <string>

#include "harness.h"

static const std::string label = "phys_column_step";

// A kernel of a threaded back end takes long, and a round must be short to escape disturbance.
enum { SHORTER = 40 };

static void kernels()
{
    for (int i = 0; i < PAIRS / SHORTER; i++)
        Kokkos::parallel_for(
            label, 1, KOKKOS_LAMBDA(const int at) { sink = at; });
}

static void measure_tool(const char *name)
{
    double with_tool = 1e30, without = 1e30, floor = 1e30;
    for (int round = 0; round < 3 * ROUNDS; round++) {
        floor = lesser(floor, ns_per_pair(floor_case));
        with_tool = lesser(with_tool, SHORTER * ns_per_pair(kernels));
        Kokkos::Tools::Experimental::pause_tools();
        without = lesser(without, SHORTER * ns_per_pair(kernels));
        Kokkos::Tools::Experimental::resume_tools();
    }
    std::printf("%s %.2f %.2f less %.2f\n", name, with_tool, floor, without);
}

int main(int argc, char **argv)
{
    Kokkos::ScopeGuard kokkos(argc, argv);
    if (!Kokkos::Profiling::profileLibraryLoaded())
        return 1;
    measure_tool("kokkos_kernel");
    Kokkos::Profiling::pushRegion(label);
    measure_tool("kokkos_namesake");
    Kokkos::Profiling::popRegion();
}
