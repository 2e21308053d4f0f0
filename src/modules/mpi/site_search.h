/* Finds the site of an MPI call from the stack, and unwinds only at the first call by each route.
 */
#pragma once

#include "modules/mpi/traffic.h"

/* The word belongs to a caller's frame, where a sanitizer expects no reader. */
__attribute__((no_sanitize("address", "thread"))) static inline const void *
stint_stack_word(const void *const *slot)
{
    return *slot;
}

/* A slot is read only if the wrapper's frame and all return addresses below it are as they were, so
 * it still lies within the stack. */
static ALWAYS_INLINE bool stint_is_called_from(const struct traffic *guess,
                                               struct call_origin origin)
{
    const struct stack_route *route = &guess->site.route;
    if (guess->site.serves_all)
        return true;
    if (UNLIKELY(route->origin.frame != origin.frame) ||
        UNLIKELY(route->origin.return_address != origin.return_address))
        return false;
    for (size_t i = 0; i < route->link_count; i++)
        if (UNLIKELY(stint_stack_word(route->links[i].slot) != route->links[i].address))
            return false;
    return true;
}

static ALWAYS_INLINE void stint_site_learn(struct site *site, struct traffic *successor)
{
    if (successor == site->successors[0])
        return;
    site->successors[1] = site->successors[0];
    site->successors[0] = successor;
}

/* Returns the record of the site, which becomes the thread's latest, or null if memory has run out.
 */
struct traffic *stint_site_after_miss(struct thread *self, struct node *node,
                                      struct call_origin origin);

/* Reads the setting that turns sites off. Call it before each run. */
void stint_sites_plan(void);
