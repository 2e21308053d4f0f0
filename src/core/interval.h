/* The hot path and the general code share these steps, which open and close a node. */
#pragma once

#include "core/spans.h"
#include "core/thread.h"

/* Programs repeat themselves, so each node remembers what came after it, as a guess at the next
 * start.
 *
 * A wrong guess costs a comparison, a mispredicted branch and perhaps cache misses on top of the
 * lookup. So a guess that fails falls into doubt, and is not tried until it would have been right a
 * few times in a row. The doubt is added to the node's address, whose low bits are free. */
enum { FULL_DOUBT = 3 };

static ALWAYS_INLINE uintptr_t stint_doubt(const char *guess)
{
    return (uintptr_t)guess & FULL_DOUBT;
}

/* Returns the guess for a node that has had no successor yet. Any node that is not a child will
 * do. */
static inline char *stint_no_guess(struct node *root)
{
    return (char *)root + FULL_DOUBT;
}

/* Updates a guess after a start that it did not serve. The code has no branches, since they would
 * be unpredictable. */
static ALWAYS_INLINE void stint_learn(char **guess, struct node *started)
{
    const uintptr_t doubt = stint_doubt(*guess);
    const bool was_right = *guess - doubt == (char *)started;
    /* One failure, such as the end of a loop, keeps the guess: one success then restores it. */
    char *const if_wrong = doubt == 0 ? *guess + 1 : (char *)started + FULL_DOUBT;
    char *const if_right = *guess - (doubt != 0);
    *guess = was_right ? if_right : if_wrong;
}

static ALWAYS_INLINE bool stint_is_detached(const struct region *region)
{
    return stint_phase(region->current->state) == PHASE_DETACHED;
}

static ALWAYS_INLINE void stint_make_top(struct thread *self, struct node *node)
{
    /* The stores are atomic only to keep the compiler from merging them into one slow vector
     * store. */
    STORE(self->top, node);
    STORE(self->guess, &node->first_guess);
}

/* Makes a closed child of the top node the new top. stint_open_at must follow. */
static ALWAYS_INLINE void stint_push(struct thread *self, struct node *node)
{
    stint_make_top(self, node);
    /* The test is seldom true. It saves a store whose address may wait for a cache miss, which
     * would hold up every later load. */
    if (UNLIKELY(node->region->current != node))
        node->region->current = node;
}

/* This is stint_push for a caller that has just read the node's region. */
static ALWAYS_INLINE void stint_push_known(struct thread *self, struct node *node)
{
    node->region->current = node;
    stint_make_top(self, node);
}

static ALWAYS_INLINE void stint_open_at(struct node *node, uint64_t ticks)
{
    PUBLISH(node->started, ticks);
    PUBLISH_SUM(node->state, PHASE_OPEN);
}

static ALWAYS_INLINE void stint_pop(struct thread *self, struct node *node)
{
    STORE(self->top, node->parent);
    STORE(self->guess, &node->next_guess);
}

/* Warns readers off a node. Returns its state, from which stint_end_change gets the new one. */
static ALWAYS_INLINE uint64_t stint_begin_change(struct node *node)
{
    const uint64_t state = node->state;
    STORE(node->state, (state & ~(uint64_t)PHASE_MASK) | PHASE_CHANGING);
    __atomic_thread_fence(__ATOMIC_RELEASE);
    return state;
}

static ALWAYS_INLINE void stint_end_change(struct node *node, uint64_t state, uint64_t more_calls,
                                           enum phase phase)
{
    PUBLISH(node->state, (state & ~(uint64_t)PHASE_MASK) + more_calls * ONE_CALL + phase);
}

static inline void stint_add_to(uint64_t *figure, uint64_t amount)
{
    STORE(*figure, stint_saturating_sum(*figure, amount));
}

/* Adds a finished interval to the node's figures. The caller must have begun a change. Returns its
 * length. */
static ALWAYS_INLINE uint64_t stint_record_ticks_in(struct region *region, struct node *node,
                                                    uint64_t ticks)
{
    /* A clock that stepped back looks like a new record, so it costs no branch of its own. */
    if (UNLIKELY(ticks > node->longest)) {
        ticks = stint_elapsed(0, ticks);
        if (ticks > LOAD(node->longest))
            STORE(node->longest, ticks);
    }
    if (UNLIKELY(ticks < node->shortest))
        STORE(node->shortest, ticks);
    STORE(region->latest, ticks);
    PUBLISH_SUM(node->total, ticks);
    return ticks;
}

static ALWAYS_INLINE void stint_record_ticks(struct node *node, uint64_t ticks)
{
    stint_record_ticks_in(node->region, node, ticks);
}

/* Adds an open node's call to its figures, when nothing but time is measured. Returns its length.
 */
static ALWAYS_INLINE uint64_t stint_finish_call(struct node *node, uint64_t ticks)
{
    struct region *region =
        node->region; /* The caller has read it, and the fence would forget that. */
    PUBLISH_SUM(node->state, PHASE_CHANGING - PHASE_OPEN);
    __atomic_thread_fence(__ATOMIC_RELEASE);
    const uint64_t length = stint_record_ticks_in(region, node, ticks - node->started);
    PUBLISH_SUM(node->state, ONE_CALL - PHASE_CHANGING);
    return length;
}

/* Closes the top node, when nothing but time is measured. Returns 0, so that a stop can end with
 * it. */
static ALWAYS_INLINE int stint_close_at(struct thread *self, struct node *node, uint64_t ticks)
{
    stint_finish_call(node, ticks);
    stint_pop(self, node);
    return UNLIKELY(self->spans) ? stint_spans_add_closed(self, node) : 0;
}
