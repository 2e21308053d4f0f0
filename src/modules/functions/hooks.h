/* The hot path of the function hooks, and the slow paths that it calls.
 *
 * Each thread has a shadow, which is a copy of its call stack and outlasts runs. An edge says which
 * node a call opens from the top node, and that node's countdown says whether to read the clock.
 *
 * The hot path tries only the edge that was last taken from the same place in the code. That edge's
 * address does not depend on the top node, so one hook need not wait for the one before. */
#pragma once

#include "base/word_table.h"
#include "core/counter.h"
#include "core/interval.h"
#include "modules/functions/hook_time.h"

/* These are the tables with which the hooks find a tree's nodes. They lie in the tree's slot. */
struct function_index {
    struct hook_costs costs; /* Readers see only this member, so it comes first. */
    uint64_t open_epoch;
    struct edge *recent, *edges;
    unsigned shift; /* A hash is shifted by this to index `edges`. */
    uint32_t edge_count, path_count, most_paths, depth_limit;
    size_t recent_bytes, edge_bytes;
    uint64_t unloads; /* The number of dlclose calls before the tables were filled. */
    uint64_t brief_ticks, random;
    struct word_table names, own_hooks, children;
    struct thread *scratch; /* This member and those after it belong to calibration.c. */
    uint32_t calls_to_go, calls_between;
    uint64_t calls_covered;
};

static ALWAYS_INLINE struct function_index *stint_functions(const struct thread *self)
{
    _Static_assert(sizeof(struct function_index) <= sizeof(struct tree_slot), "it fits its slot");
    return stint_tree_slot(&self->tree, SLOT_OF_functions);
}

/* This is what an entry hook knows of a call. An inlined function has the site and the stack frame
 * of the function that it is inlined in. */
struct entry {
    uintptr_t function;
    uintptr_t site; /* Where the function returns to. */
    uintptr_t hook; /* Where the hook returns to. */
    uintptr_t stack_pointer;
};

struct running_call {
    uintptr_t function, site;
    uintptr_t frame; /* Where the site lies on the stack, or a little below. */
    /* The node that the call opened, or null. It may since have been closed, or its tree freed. */
    struct node *node;
};

/* The shadow's first entry is a sentinel, whose frame is above all others. */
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
    /* The frame's distance from the stack pointer, plus 1 unless the function is inlined. */
    uint32_t frame_offset;
    uint32_t action;
};

enum { TIMED_FIRST = 8192, RECENT_EDGES = 4096 };

/* These four handle what the hot path cannot. Each needs the guard raised, and leaves it so. */
void stint_enter_after_miss(struct shadow *shadow, struct thread *self, const struct entry *entry);
void stint_exit_after_miss(struct shadow *shadow, struct thread *self, uintptr_t function);
void stint_open_timed(struct thread *self, struct node *node);
void stint_close_timed(struct thread *self, struct node *node);

static ALWAYS_INLINE uint64_t stint_edge_key(const struct entry *entry)
{
    return entry->hook ^ (uint64_t)entry->function << 17;
}

static ALWAYS_INLINE struct edge *stint_recent_edge(const struct thread *self,
                                                    const struct entry *entry)
{
    return &stint_functions(self)->recent[(entry->hook + entry->site) / 8 % RECENT_EDGES];
}

/* Returns whether the edge fits this call. The new frame must lie below the last call's, or else
 * that call is gone, as after a longjmp. */
static ALWAYS_INLINE bool stint_edge_applies(const struct edge *edge, const struct shadow *shadow,
                                             const struct thread *self, const struct entry *entry)
{
    return edge->key == stint_edge_key(entry) && edge->parent == self->top &&
           entry->stack_pointer + edge->frame_offset <= shadow->last->frame;
}

/* Adds a call to the shadow, which must not be full. */
static ALWAYS_INLINE void stint_shadow_push(struct shadow *shadow, const struct entry *entry,
                                            uint32_t frame_offset, struct node *node)
{
    struct running_call *call = shadow->last + 1;
    STORE(call->function, entry->function);
    STORE(call->site, entry->site);
    STORE(call->frame, (entry->stack_pointer + frame_offset) & ~(uintptr_t)1);
    STORE(call->node, node);
    PUBLISH(shadow->last, call);
}

/* Opens the node without reading the clock. Returns false if the call is to be timed instead. */
static ALWAYS_INLINE bool stint_try_open_untimed(struct thread *self, struct node *node)
{
    const uint32_t countdown = node->countdown;
    if (UNLIKELY(countdown == 0))
        return false;
    STORE(node->countdown, countdown - 1);
    stint_make_top(self, node);
    PUBLISH_SUM(node->state, PHASE_OPEN);
    return true;
}

/* Opens the node for a timed call. Returns false if the run needs the general code for that. */
static ALWAYS_INLINE bool stint_try_open_timed(struct thread *self, struct node *node)
{
    if (UNLIKELY(self->open_epoch == EPOCH_SHUT))
        return false;
    stint_make_top(self, node);
    stint_open_at(node, stint_counter());
    return true;
}

/* Tells whether the end of a timed call chooses how many calls to skip. */
static ALWAYS_INLINE bool stint_is_sampled(const struct thread *self, uint64_t state)
{
    return stint_functions(self)->brief_ticks && state >= TIMED_FIRST * (uint64_t)ONE_CALL;
}

/* Closes a timed call of the top node. Returns false if stint_close_timed has more to do. */
static ALWAYS_INLINE bool stint_try_close_timed(struct thread *self, struct node *node)
{
    if (stint_is_sampled(self, node->state + ONE_CALL) ||
        UNLIKELY(self->open_epoch == EPOCH_SHUT) || UNLIKELY(self->spans) ||
        UNLIKELY(stint_functions(self)->calls_to_go == 0))
        return false;
    stint_finish_call(node, stint_counter());
    STORE(node->started, UNTIMED);
    stint_functions(self)->calls_to_go--;
    return true;
}

/* These functions handle the rare cases, and lower the guard themselves. They are tail calls, so
 * that the hot path needs no stack frame. */
struct slow_paths {
    void (*enter)(uintptr_t function, uintptr_t site, uintptr_t hook, uintptr_t stack_pointer);
    void (*open_timed)(struct thread *self, struct node *node);
    void (*exit)(uintptr_t function);
    void (*close_timed)(struct thread *self, struct node *node);
};

/* This and stint_hook_exit return true if they took no slow path, and the caller must lower the
 * guard. */
static ALWAYS_INLINE bool stint_hook_enter(struct shadow *shadow, struct thread *self,
                                           uint64_t epoch, const struct entry *entry,
                                           struct slow_paths slow_paths)
{
    if (LIKELY(stint_functions(self)->open_epoch == epoch && shadow->last != shadow->limit)) {
        const struct edge *edge = stint_recent_edge(self, entry);
        if (LIKELY(stint_edge_applies(edge, shadow, self, entry) && edge->action == ACTION_OPEN)) {
            struct node *node = edge->node;
            stint_shadow_push(shadow, entry, edge->frame_offset, node);
            if (LIKELY(stint_try_open_untimed(self, node)) || stint_try_open_timed(self, node))
                return true;
            slow_paths.open_timed(self, node);
            return false;
        }
    }
    slow_paths.enter(entry->function, entry->site, entry->hook, entry->stack_pointer);
    return false;
}

static ALWAYS_INLINE bool stint_hook_exit(struct shadow *shadow, struct thread *self,
                                          uintptr_t function, struct slow_paths slow_paths)
{
    struct running_call *last = shadow->last;
    struct node *node = last->node;
    if (UNLIKELY(last->function != function) ||
        (LIKELY(node) &&
         (UNLIKELY(node != self->top) || UNLIKELY(node->slow_reasons != SLOW_FUNCTION)))) {
        slow_paths.exit(function);
        return false;
    }
    if (LIKELY(node)) {
        if (LIKELY(node->started == UNTIMED)) {
            PUBLISH_SUM(node->state, ONE_CALL - PHASE_OPEN);
        } else if (!stint_try_close_timed(self, node)) {
            slow_paths.close_timed(self, node);
            return false;
        }
        stint_pop(self, node);
    }
    PUBLISH(shadow->last, last - 1);
    return true;
}

/* The functions of edges.c decide what a call does to a thread's tree, and remember it. The guard
 * must be raised. They call malloc only when the filter first meets a library. */

/* Makes the index ready for use. It forgets all addresses if a library has been unloaded since. */
bool stint_edges_prepare(struct thread *self, uint64_t unloads);
void stint_edges_release(struct thread *thread);

/* Decides on a call from the top node. It fills in the edge's parent, node and action. */
struct edge stint_edge_decide(struct thread *self, uintptr_t function);
/* Decides on a call in a scratch tree, without asking the filter. */
struct edge stint_edge_for_calibration(struct thread *scratch, uintptr_t function);
/* Remembers the edge, if the table has room for it. */
void stint_edge_keep(struct thread *self, const struct edge *edge);
/* Returns the edge with this parent and key, or the empty place where it would go. */
struct edge *stint_edge_place(const struct thread *self, const struct node *parent, uint64_t key);

/* The functions of shadow.c keep the shadow in step with the real stack. The guard must be
 * raised. */

extern HIDDEN struct running_call stint_no_call;
#define EMPTY_SHADOW \
    { \
        &stint_no_call, &stint_no_call, &stint_no_call \
    }

bool stint_shadow_grow(struct shadow *shadow);
void stint_shadow_release(struct shadow *shadow);

/* Adds a call that is not measured at all. The shadow must not be full. */
void stint_shadow_push_passive(struct shadow *shadow, const struct entry *entry);
/* Ends every call that is above `kept` in the shadow. */
void stint_shadow_leave(struct shadow *shadow, struct thread *self,
                        const struct running_call *kept);
/* Opens new nodes for the running calls whose nodes have been closed or freed. */
void stint_shadow_resume(struct shadow *shadow, struct thread *self);
/* Puts the tree in order after a hook was interrupted and never finished. */
void stint_shadow_repair(struct shadow *shadow, struct thread *self);

/* Returns whether the caller is on the signal stack and the address is not. The order of their
 * addresses then means nothing. */
bool stint_is_on_other_stack(uintptr_t address);

/* Measures what the hooks cost, so that reports can take it out. The cost varies by half with the
 * clock rate and with the load on the core's other thread. So each thread measures it again and
 * again as it runs, for some microseconds each time. */

COLD void stint_calibrate_hooks(struct thread *self);

/* Call this after each call that has left the hot path. */
static ALWAYS_INLINE void stint_calibrate_if_due(struct thread *self)
{
    if (UNLIKELY(stint_functions(self)->calls_to_go-- == 0))
        stint_calibrate_hooks(self);
}
