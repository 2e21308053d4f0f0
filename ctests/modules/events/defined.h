/* Software-defined counters, which the real PAPI reads: sde:::T::c0 to c19, each its thread's own.
 */
#ifndef STINT_TESTS_DEFINED_H
#define STINT_TESTS_DEFINED_H

#include <sde_lib.h>
#include <stdint.h>
#include <stdio.h>

enum { COUNTERS = 20 };

static __thread long long counter[COUNTERS];

static long long read_counter(void *number)
{
    return counter[*(const int *)number];
}

static inline void define_counters(void)
{
    static int numbers[COUNTERS];
    papi_handle_t library = papi_sde_init("T");
    for (int i = 0; i < COUNTERS; i++) {
        char name[16];
        numbers[i] = i;
        snprintf(name, sizeof name, "c%d", i);
        papi_sde_register_counter_cb(library, name, PAPI_SDE_RO | PAPI_SDE_DELTA,
                                     PAPI_SDE_long_long, read_counter, &numbers[i]);
    }
}

#endif
