/* Work that takes a given CPU time, however busy the machine is. */
#pragma once

#include <time.h>

#define KEPT_APART __attribute__((noinline, no_sanitize("address", "thread", "undefined")))
#define IN_LINE inline __attribute__((always_inline, no_sanitize("address", "thread", "undefined")))

static inline long cpu_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

/* This is a macro, so that the samples fall in the function that uses it. */
#define BURN(milliseconds) \
    for (const long end = cpu_microseconds() + 1000L * (milliseconds); cpu_microseconds() < end;) \
        for (volatile int turn = 0; turn < 200000; turn = turn + 1)
