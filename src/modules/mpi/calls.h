/* The hot path of an MPI call. The library and the commonest wrappers both inline it, and so each
 * passes the thread and the epoch as it knows them. */
#pragma once

#include "core/timer.h"
#include "modules/mpi/site_search.h"

static ALWAYS_INLINE bool stint_is_node_of(const struct node *node,
                                           const struct mpi_function *function)
{
    return LIKELY(node->region->name_id == LOAD(function->name_id));
}

/* Tells whether a call comes from this site, and stint_call_open may start it. */
static ALWAYS_INLINE bool stint_call_is_at(const struct thread *self, const struct traffic *guess,
                                           const struct mpi_function *function,
                                           struct call_origin origin)
{
    const struct node *node = guess->site.node;
    return LIKELY(node->parent == self->top) && LIKELY(!self->detached_count) &&
           stint_is_called_from(guess, origin) && stint_is_node_of(node, function);
}

/* Programs repeat themselves, so each site remembers which came after it. That one guess gives the
 * node too. Returns the site's record if the guess is right, and otherwise null. */
static ALWAYS_INLINE struct traffic *stint_call_guess(const struct thread *self, uint64_t epoch,
                                                      const struct mpi_function *function,
                                                      struct call_origin origin)
{
    const struct traffic *latest = stint_thread_sites(&self->tree)->latest;
    if (UNLIKELY(!latest) || UNLIKELY(!stint_is_open(self, epoch)))
        return NULL;
    struct traffic *guess = latest->site.successors[0];
    return stint_call_is_at(self, guess, function, origin) ? guess : NULL;
}

static ALWAYS_INLINE void stint_call_open(struct thread *self, struct traffic *traffic)
{
    struct node *node = traffic->site.node;
    stint_push_known(self, node);
    stint_set_latest_site(stint_thread_sites(&self->tree), traffic);
    stint_open_at(node, stint_counter());
}

/* Tells whether stint_call_close may end the call. */
static ALWAYS_INLINE bool stint_call_is_top(const struct thread *self, uint64_t epoch,
                                            const struct traffic *entered)
{
    return LIKELY(stint_is_open(self, epoch)) && LIKELY(LOAD(entered->site.node) == self->top) &&
           LIKELY(!self->top->slow_reasons);
}

static ALWAYS_INLINE void stint_site_add_call(struct site *site, uint64_t ticks)
{
    PUBLISH_SUM(site->calls, 1);
    PUBLISH_SUM(site->ticks, ticks);
}

/* The caller must see to the call's span. */
static ALWAYS_INLINE void stint_call_close(struct thread *self, struct traffic *entered)
{
    struct node *node = self->top;
    stint_site_add_call(&entered->site, stint_finish_call(node, stint_counter()));
    stint_pop(self, node);
}
