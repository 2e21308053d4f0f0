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
static ALWAYS_INLINE bool stint_is_site(const struct traffic *guess, const struct node *node,
                                        struct call_origin origin)
{
    const struct stack_route *route = &guess->site.route;
    if (UNLIKELY(guess->site.node != node || route->origin.frame != origin.frame ||
                 route->origin.return_address != origin.return_address))
        return false;
    for (size_t i = 0; i < route->link_count; i++)
        if (UNLIKELY(stint_stack_word(route->links[i].slot) != route->links[i].address))
            return false;
    return true;
}

/* Returns the record of the site, which becomes the thread's latest, or null if memory has run out.
 */
struct traffic *stint_site_after_miss(struct thread *self, struct node *node,
                                      struct call_origin origin);

/* Programs repeat themselves, so each site remembers which came after it. This does the same as
 * stint_site_after_miss if that guess is right, and otherwise returns null. */
static ALWAYS_INLINE struct traffic *stint_site_guess(struct thread *self, struct node *node,
                                                      struct call_origin origin)
{
    struct thread_sites *sites = stint_thread_sites(&self->tree);
    struct traffic *guess = LIKELY(sites->latest) ? sites->latest->site.successors[0] : NULL;
    if (UNLIKELY(!guess || !stint_is_site(guess, node, origin)))
        return NULL;
    stint_set_latest_site(sites, guess);
    return guess;
}

/* Reads the setting that turns sites off. Call it before each run. */
void stint_sites_plan(void);
