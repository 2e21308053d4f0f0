/* The hot path of the function hooks.
 *
 * Each thread has a shadow of its call stack, which outlasts runs. An edge, found by the top node
 * and the place of the hook's call, says which node to open. A node's countdown says whether to
 * read the clock. */
#ifndef STINT_AUTO_HOOKS_H
#define STINT_AUTO_HOOKS_H

#include "core/counter.h"
#include "core/functions.h"
#include "core/interval.h"

/* What an entry hook knows. An inlined function has the site and the stack frame of its host. */
struct entry {
    uintptr_t function;
    uintptr_t site; /* Where the function returns to. */
    uintptr_t hook; /* Where the hook returns to. */
    uintptr_t stack_pointer;
};

struct running_call {
    uintptr_t function, site;
    uintptr_t frame;   /* Where the site lies on the stack, or a little below. */
    struct node *node; /* Null if it opened none. It may since have been cut, or its tree freed. */
};

/* The first entry is no call, and has the highest frame of all. */
struct shadow {
    struct running_call *last, *limit, *first;
};

enum action {
    ACTION_OPEN,
    ACTION_RECUR, /* The function is on the path already, as the edge's node. */
    ACTION_FOLD,  /* There is no room for the path, so the call is counted on the edge's node. */
    ACTION_IGNORE
};

struct edge {
    uint64_t key;
    struct node *parent, *node;
    uint32_t frame_offset; /* From the stack pointer. */
    uint8_t has_own_frame;
    uint8_t action;
};

enum { TIMED_FIRST = 8192 };

void stint_enter_after_miss(struct shadow *shadow, struct thread *self, const struct entry *entry);
void stint_exit_after_miss(struct shadow *shadow, struct thread *self, uintptr_t function);
void stint_open_timed(struct thread *self, struct node *node);
void stint_close_timed(struct thread *self, struct node *node);

static ALWAYS_INLINE uint64_t stint_edge_key(const struct entry *entry)
{
    return entry->hook ^ (uint64_t)entry->function << 17;
}

static ALWAYS_INLINE size_t stint_edge_home(const struct thread *self, const struct node *parent,
                                            uint64_t key)
{
    return (key ^ (uintptr_t)parent << 9) * UINT64_C(0x9e3779b97f4a7c15) >> self->functions.shift;
}

static ALWAYS_INLINE void stint_open_function(struct thread *self, struct node *node)
{
    const uint32_t countdown = node->countdown;
    if (countdown == 0) {
        stint_open_timed(self, node);
        return;
    }
    STORE(node->countdown, countdown - 1);
    STORE(self->top, node);
    STORE(self->guess, &node->first_guess);
    PUBLISH(node->state, node->state + PHASE_OPEN);
}

/* The guard must be up, the gate open, and the shadow not full. */
static ALWAYS_INLINE bool stint_try_enter(struct shadow *shadow, struct thread *self,
                                          const struct entry *entry)
{
    const uint64_t key = stint_edge_key(entry);
    const struct edge *edge = &self->functions.edges[stint_edge_home(self, self->top, key)];
    const uintptr_t frame = entry->stack_pointer + edge->frame_offset;
    struct running_call *last = shadow->last;
    /* A frame that is not below the last shows that the last is gone, as after a longjmp. */
    if (UNLIKELY(edge->key != key || edge->parent != self->top || edge->action != ACTION_OPEN ||
                 frame + edge->has_own_frame > last->frame))
        return false;
    STORE(last[1].function, entry->function);
    STORE(last[1].site, entry->site);
    STORE(last[1].frame, frame);
    STORE(last[1].node, edge->node);
    PUBLISH(shadow->last, last + 1);
    stint_open_function(self, edge->node);
    return true;
}

/* The guard must be up. */
static ALWAYS_INLINE void stint_exit(struct shadow *shadow, struct thread *self, uintptr_t function)
{
    struct running_call *last = shadow->last;
    struct node *node = last->node;
    if (UNLIKELY(last->function != function ||
                 (node && (node != self->top || node->detour != DETOUR_FUNCTION)))) {
        stint_exit_after_miss(shadow, self, function);
        return;
    }
    if (LIKELY(node) && node->started == UNTIMED) {
        PUBLISH(node->state, node->state - PHASE_OPEN + ONE_CALL);
        stint_pop(self, node);
    } else if (node) {
        stint_close_timed(self, node);
    }
    PUBLISH(shadow->last, last - 1);
}

#endif
