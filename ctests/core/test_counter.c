/* The processor's real counter: a region's time lies between two readings of the system's clock,
 * also when that clock has stood still in a suspend, or has jumped ahead after one. */
#include <gptl.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static long long shift_ns;

/* The library reads the system's clock through this. */
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
__attribute__((visibility("default"))) int clock_gettime(clockid_t clock, struct timespec *time)
{
    const long result = syscall(SYS_clock_gettime, clock, time);
    const long long ns = time->tv_sec * 1000000000LL + time->tv_nsec + shift_ns;
    if (clock == CLOCK_MONOTONIC)
        *time = (struct timespec){ns / 1000000000, ns % 1000000000};
    return (int)result;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool is_timed_rightly(long pause_ns, long long clock_gains_ns)
{
    const double tolerance = 0.01; /* For an emulator's coarse ticks. */
    double inner = 0;
    double seconds = 0;
    GPTLsetoption(GPTLverbose, 1);
    GPTLinitialize();
    const double began = now();
    for (int call = 0; call < 10; call++) {
        GPTLstart("nap");
        inner -= now();
        nanosleep(&(struct timespec){0, 20000000}, NULL);
        inner += now();
        GPTLstop("nap");
    }
    const double outer = now() - began;
    nanosleep(&(struct timespec){0, pause_ns}, NULL);
    shift_ns += clock_gains_ns;
    GPTLget_wallclock("nap", 0, &seconds);
    printf("%g <= %g <= %g\n", inner, seconds, outer);
    return GPTLfinalize() == 0 && seconds >= inner * (1 - tolerance) &&
           seconds <= outer * (1 + tolerance);
}

int main(void)
{
    return !(is_timed_rightly(0, 0) && is_timed_rightly(200000000, -200000000) &&
             is_timed_rightly(0, 5000000000));
}
