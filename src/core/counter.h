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

/* The read does not wait for earlier instructions, nor do later ones wait for it. */
static inline uint64_t stint_counter(void)
{
#if defined(__x86_64__)
    return __builtin_ia32_rdtsc();
#elif defined(__aarch64__)
    uint64_t ticks;
    __asm__ volatile("mrs %0, cntvct_el0" : "=r"(ticks));
    return ticks;
#elif defined(__powerpc64__)
    return __builtin_ppc_get_timebase();
#else
    return stint_monotonic_ns();
#endif
}

/* Waits until all earlier instructions have their results, and holds back the later ones. */
static inline void stint_wait_for_instructions(void)
{
#if defined(__x86_64__)
    __asm__ volatile("lfence" ::: "memory");
#elif defined(__aarch64__)
    __asm__ volatile("dsb ld; isb" ::: "memory");
#elif defined(__powerpc64__)
    __asm__ volatile("isync" ::: "memory");
#endif
}

static inline uint64_t stint_ordered_counter(void)
{
    stint_wait_for_instructions();
    const uint64_t ticks = stint_counter();
    stint_wait_for_instructions();
    return ticks;
}

#endif
