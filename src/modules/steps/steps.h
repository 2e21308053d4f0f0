/* Model steps. Any thread may end one. Each then closes it in its own tree at its next call, by
 * taking what its paths have gained since the step before.
 *
 * Start and stop know nothing of this. A step looks only at the paths that are awake. One that has
 * been idle for a few steps falls asleep, with a detour by which its next stop wakes it. */
#ifndef STINT_MODULES_STEPS_STEPS_H
#define STINT_MODULES_STEPS_STEPS_H

#include "core/thread.h"

/* GPTLstep. Returns 0, or -1 after an error. */
int stint_step(void);
/* After the region that ends steps has stopped. */
void stint_step_by_region(struct thread *self, uint64_t ticks);

/* Under LOCK_RUN. A run that continues another goes on with its numbers. */
void stint_steps_begin(bool continues);
void stint_steps_end(void);
void stint_steps_restart(void);

/* The number that have ended, and when the last did. */
uint64_t stint_steps_ended(uint64_t *ticks);

#endif
