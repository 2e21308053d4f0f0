/* Resets. Any thread may order one; each owner applies it to its own tree at its next call, and
 * until then readers take the affected figures as zero. */
#ifndef STINT_CORE_RESET_H
#define STINT_CORE_RESET_H

#include "core/thread.h"

/* Resets one name on all threads, or with null everything. */
void stint_reset(struct name *name);
uint64_t stint_reset_serial(void);
void stint_reset_apply(struct thread *self);

static inline bool stint_awaits_reset(const struct arena_header *header, const struct tree *tree,
                                      const struct name *name)
{
    const uint64_t applied = ACQUIRE(tree->resets_applied);
    return LOAD(header->reset_at) > applied || LOAD(name->reset_at) > applied;
}

#endif
