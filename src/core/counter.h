/* The processor's counter, and the system clock that it is calibrated against.
 * The tests put a header of the same name in front of this one, to inject both. */
#ifndef STINT_CORE_COUNTER_H
#define STINT_CORE_COUNTER_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

#include "base/system.h"

/* Tells whether the counter runs at one rate, in step on all cores. */
bool stint_counter_is_steady(void);

static inline uint64_t stint_monotonic_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return stint_timespec_ns(now);
}

/* The read is not serialised, since a fence would cost more than the few cycles of skew that it
 * removes. */
static inline uint64_t stint_counter(void)
{
#if defined(__x86_64__)
    return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#else
    return stint_monotonic_ns();
#endif
}

#endif
