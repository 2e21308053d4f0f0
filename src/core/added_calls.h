/* Calls that are recorded when they are over, and never hold the stack. Only a tree's owner may. */
#ifndef STINT_CORE_ADDED_CALLS_H
#define STINT_CORE_ADDED_CALLS_H

#include "base/key.h"
#include "core/thread.h"

/* Records finished calls whose total the program measured itself. With none, the time extends the
 * latest. */
int stint_add_finished_calls(struct thread *self, const struct key *key, uint64_t ns,
                             uint32_t calls);

/* Records a finished call that did not hold the stack, under the innermost region that was open all
 * the while. It ran beside that region's own code. */
void stint_add_span(struct thread *self, const struct key *key, uint64_t began, uint64_t ended);

#endif
