/* Takes the place of src/core/counter.h: time passes only when a test says so. */
#ifndef STINT_CORE_COUNTER_H
#define STINT_CORE_COUNTER_H

#include <stdbool.h>
#include <stdint.h>
#include <time.h>

extern uint64_t injected_ns, injected_ticks;
/* With these a test sees how often, and how, the counter is read. */
extern uint64_t injected_ticks_per_read, injected_ordered_reads;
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
    if (injected_ticks_per_read) {
        injected_ticks += injected_ticks_per_read;
        injected_ns += injected_ticks_per_read / 2;
    }
    return __atomic_load_n(&injected_ticks, __ATOMIC_RELAXED);
}

static inline uint64_t stint_ordered_counter(void)
{
    __atomic_fetch_add(&injected_ordered_reads, 1, __ATOMIC_RELAXED);
    return stint_counter();
}

#endif
