/* The processor's real counter: a region's time lies between two readings of the system's clock. */
#include <gptl.h>
#include <stdio.h>
#include <time.h>

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(void)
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
    GPTLget_wallclock("nap", 0, &seconds);
    printf("%g <= %g <= %g\n", inner, seconds, outer);
    return GPTLfinalize() != 0 || seconds < inner * (1 - tolerance) ||
           seconds > outer * (1 + tolerance);
}
