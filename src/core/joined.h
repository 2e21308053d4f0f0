/* These entry points serve libgptl_e3sm. It puts a prefix before each name, so it has a form of the
 * hot path that need not join the two. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

enum { LONGEST_PREFIXED = 127 };

/* This holds a prefix, or a name with one. */
struct short_text {
    char text[LONGEST_PREFIXED + 1] __attribute__((aligned(16))); /* It is read in blocks. */
    uint32_t length;
};

/* This makes the usual call with the whole name. */
typedef int joined_call(const char *name, size_t width);

/* The name is a blank-padded field, whose width is not 0. What these two cannot do, they leave to
 * `otherwise`. */
EXPORT int stint_start_joined(const char *name, size_t width, const struct short_text *prefix,
                              joined_call *otherwise);
EXPORT int stint_stop_joined(const char *name, size_t width, const struct short_text *prefix,
                             joined_call *otherwise);

/* This works like GPTLstartstop_val, for any number of calls. With a count of 0, the time extends
 * the latest call. */
EXPORT int stint_add_calls(const char *name, double seconds, int count);

EXPORT bool stint_is_timing_disabled(void);
/* Tells whether the caller is within a parallel region, even one of a single thread. */
EXPORT bool stint_openmp_is_in_region(void);
