/* A thread's time in the kernel is known only once a round, when many regions may have come and
 * gone. But a region that was in the kernel has fewer samples than its self time calls for. */
#include "modules/hotspots/reading.h"

static double awake_ns(const struct path_times *path)
{
    return (double)stint_elapsed(path->blocked_ns, path->self_ns);
}

/* A lack counts only if it exceeds twice what chance would give. */
static double lack_ns(const struct path_times *path, double running, uint64_t period_ns)
{
    const double expected_ns = running * awake_ns(path);
    const double lack = expected_ns - (double)path->sampled_ns;
    return lack > 0 && lack * lack > 4 * expected_ns * (double)period_ns ? lack : 0;
}

void stint_place_kernel_time(struct path_times *paths, size_t count, uint64_t period_ns)
{
    double kernel_ns = 0;
    double cpu_ns = 0;
    double all_awake_ns = 0;
    for (const struct path_times *path = paths; path < paths + count; path++) {
        kernel_ns += path->self_ns ? (double)path->kernel_ns : 0;
        cpu_ns += path->self_ns ? (double)path->kernel_ns + (double)path->sampled_ns : 0;
        all_awake_ns += awake_ns(path);
    }
    if (kernel_ns == 0 || all_awake_ns == 0)
        return;
    /* A thread that waits for a processor runs for only this part of its time, on every path. */
    const double running = cpu_ns < all_awake_ns ? cpu_ns / all_awake_ns : 1;
    double all_lack_ns = 0;
    for (const struct path_times *path = paths; path < paths + count; path++)
        all_lack_ns += lack_ns(path, running, period_ns);
    /* What the lacks do not explain stays where it was noticed. */
    const double moved_ns = all_lack_ns < kernel_ns ? all_lack_ns : kernel_ns;
    for (struct path_times *path = paths; path < paths + count; path++) {
        const double ns = moved_ns * (lack_ns(path, running, period_ns) / (all_lack_ns + 1e-9)) +
                          (1 - moved_ns / kernel_ns) * (double)path->kernel_ns;
        const double possible_ns = ns < awake_ns(path) ? ns : awake_ns(path);
        if (path->self_ns)
            path->kernel_ns =
                2 * possible_ns < (double)period_ns ? 0 : (uint64_t)(possible_ns + 0.5);
    }
}
