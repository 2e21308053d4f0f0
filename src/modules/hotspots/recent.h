/* Gives thread 0 its own latest samples while it runs, so that another module can tell what it
 * computed between two moments. */
#pragma once

#include "core/thread.h"

struct recent_sample {
    uintptr_t code;
    uint64_t ns;
    const struct node *on; /* The innermost path that is no function's. It may be the root. */
};

/* Takes the calling thread's samples that came after the cursor, which begins as 0. Call it until
 * it returns 0. If many have gathered, they are thinned evenly, and their times add up as before.
 * With no new sample, or on another thread than 0, this costs a few loads. */
size_t stint_recent_samples(uint64_t *cursor, struct recent_sample *samples, size_t most);

/* Returns the function at a sample's code, as the view of hot spots names it, or null when memory
 * has run out. The name lasts. The caller holds no lock. */
const char *stint_sampled_function_name(uintptr_t code);
