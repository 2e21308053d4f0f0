/* A thread's running calls, in the cases that the hot path leaves. The guard must be up. */
#ifndef STINT_MODULES_FUNCTIONS_SHADOW_H
#define STINT_MODULES_FUNCTIONS_SHADOW_H

#include "modules/functions/hooks.h"

extern HIDDEN struct running_call stint_no_call;
#define EMPTY_SHADOW \
    { \
        &stint_no_call, &stint_no_call, &stint_no_call \
    }

bool stint_shadow_grow(struct shadow *shadow);
void stint_shadow_release(struct shadow *shadow);

/* For a call that is not measured at all. The shadow must not be full. */
void stint_shadow_push_passive(struct shadow *shadow, const struct entry *entry);
/* Ends every call after this one. */
void stint_shadow_leave(struct shadow *shadow, struct thread *self,
                        const struct running_call *kept);
/* Opens nodes for the calls that have lost theirs. */
void stint_shadow_resume(struct shadow *shadow, struct thread *self);
/* After a hook that never finished. */
void stint_shadow_repair(struct shadow *shadow, struct thread *self);

/* Whether the caller is on the signal stack and the address is not, so that their order means
 * nothing. */
bool stint_is_on_other_stack(uintptr_t address);

#endif
