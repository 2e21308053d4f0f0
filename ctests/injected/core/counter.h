/* Takes the place of src/core/counter.h: time passes only when a test says so. */
#ifndef STINT_CORE_COUNTER_H
#define STINT_CORE_COUNTER_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

extern uint64_t injected_ns, injected_ticks;
extern bool injected_counter_is_steady;

static inline bool stint_counter_is_steady(void)
{
    return injected_counter_is_steady;
}

static inline uint64_t stint_monotonic_ns(void)
{
    return __atomic_load_n(&injected_ns, __ATOMIC_RELAXED);
}

static inline uint64_t stint_counter(void)
{
    return __atomic_load_n(&injected_ticks, __ATOMIC_RELAXED);
}

#endif
