// The zoo's Kokkos program. It takes the arguments of host.c, and has no line of Stint's.
#include <Kokkos_Core.hpp>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <unistd.h>

int main(int argc, char **argv)
{
    const std::string habit = argv[1], ending = argv[2];
    Kokkos::ScopeGuard kokkos(argc, argv);
    Kokkos::View<long *> values("values", 10), copy("copy", 10);
    if (habit == "wanderer")
        std::printf("host: it moves: %d\n", chdir("/") + clearenv());
    for (int step = 0; step < 6; step++) {
        Kokkos::Profiling::pushRegion("step");
        Kokkos::parallel_for(
            "work", 10, KOKKOS_LAMBDA(const int i) { values(i) = (copy(i) + i) * 31 % 1009; });
        Kokkos::deep_copy(copy, values);
        if (habit == "children")
            copy(9) += std::system("exit 2");
        Kokkos::Profiling::popRegion();
    }
    std::printf("host: the result is %ld\n", copy(9));
    std::fflush(stdout);
    if (ending == "exit")
        std::exit(3);
    if (ending == "abort")
        Kokkos::abort("the host gives up");
    if (ending == "term" || ending == "crash")
        std::raise(ending == "term" ? SIGTERM : SIGSEGV);
}
