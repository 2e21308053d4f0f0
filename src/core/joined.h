/* These entry points serve libgptl_e3sm. It puts a prefix before each name, so it has a form of the
 * hot path that need not join the two. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "base/compiler.h"

/* The name is a blank-padded field. These two return false if they did nothing, and the caller must
 * then make the usual call with the whole name. */
EXPORT bool stint_try_start_joined(const char *prefix, size_t length, const char *name,
                                   size_t width);
EXPORT bool stint_try_stop_joined(const char *prefix, size_t length, const char *name,
                                  size_t width);

/* This works like GPTLstartstop_val, for any number of calls. With a count of 0, the time extends
 * the latest call. */
EXPORT int stint_add_calls(const char *name, double seconds, int count);

EXPORT bool stint_is_timing_disabled(void);
/* Tells whether the caller is within a parallel region, even one of a single thread. */
EXPORT bool stint_openmp_is_in_region(void);
