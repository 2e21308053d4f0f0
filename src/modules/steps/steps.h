/* This module times a model's steps. Any thread may end one. Each thread then closes it in its own
 * tree at its next call, by taking what its paths have gained since the step before.
 *
 * Start and stop know nothing of this. A step looks only at the paths that are awake. One that has
 * been idle for a few steps falls asleep, and gets a slow reason by which its next stop wakes
 * it. */
#pragma once

#include <stdint.h>

/* Ends a step, for GPTLstep. Returns 0, or -1 after an error. */
int stint_step(void);

uint64_t stint_steps_so_far(void);
