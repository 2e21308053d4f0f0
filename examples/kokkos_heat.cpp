// Diffuses heat along a rod, with Kokkos. It has no line of Stint's: start it with gptl run.
// usage: kokkos_heat [POINTS [STEPS]]
#include <Kokkos_Core.hpp>

#include <cstdio>
#include <cstdlib>
#include <utility>

static void simulate(const int points, const int steps)
{
    Kokkos::View<double *> now("now", points), next("next", points), saved("saved", points);
    Kokkos::parallel_for(
        "ignite", points, KOKKOS_LAMBDA(const int i) { now(i) = i == points / 2 ? 1 : 0; });
    double heat = 0;
    for (int step = 0; step < steps; step++) {
        Kokkos::Profiling::pushRegion("step");
        Kokkos::parallel_for(
            "diffuse", points, KOKKOS_LAMBDA(const int i) {
                next(i) = (now((i + points - 1) % points) + 2 * now(i) + now((i + 1) % points)) / 4;
            });
        std::swap(now, next);
        Kokkos::parallel_reduce(
            "total heat", points, KOKKOS_LAMBDA(const int i, double &sum) { sum += now(i); }, heat);
        if (step % 10 == 0)
            Kokkos::deep_copy(saved, now);
        Kokkos::Profiling::popRegion();
    }
    std::printf("heat after %d steps: %.6f\n", steps, heat);
}

int main(int argc, char **argv)
{
    Kokkos::ScopeGuard kokkos(argc, argv);
    simulate(argc > 1 ? std::atoi(argv[1]) : 1000000, argc > 2 ? std::atoi(argv[2]) : 100);
}
