/* For front ends that put a prefix before each name: the hot path, with no need to join the two. */
#ifndef STINT_CORE_JOINED_H
#define STINT_CORE_JOINED_H

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

/* The name is a blank-padded field. False if nothing was done, and the caller must make the usual
 * call with the whole name. */
EXPORT bool stint_try_start_joined(const char *prefix, size_t length, const char *name,
                                   size_t width);
EXPORT bool stint_try_stop_joined(const char *prefix, size_t length, const char *name,
                                  size_t width);

/* As GPTLstartstop_val, for any number of calls. With none, the time extends the latest. */
EXPORT int stint_add_calls(const char *name, double seconds, int count);

EXPORT bool stint_is_timing_disabled(void);
/* Tells whether the caller is within a parallel region, even one of a single thread. */
EXPORT bool stint_openmp_is_in_region(void);

#endif
