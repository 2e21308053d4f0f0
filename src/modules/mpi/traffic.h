/* Timing an MPI call, and counting the bytes of its path. */
#ifndef STINT_MODULES_MPI_TRAFFIC_H
#define STINT_MODULES_MPI_TRAFFIC_H

#include "core/thread.h"
#include "modules/slots.h"
#include "profile/figures.h"

struct flow {
    uint64_t bytes;
    uint64_t messages[SIZE_CLASSES];
};

/* The data that one MPI call path has moved. These records outlive trees and are reused, since a
 * request may complete at any time and on any thread. */
struct traffic {
    uint32_t generation; /* Changes when the record leaves its path. */
    uint32_t resets;
    stint_ref next; /* In its thread's list, or the free list. */
    struct flow by_owner[DIRECTIONS];
    struct flow by_others[DIRECTIONS]; /* Added to atomically, */
    uint64_t device_bytes[DIRECTIONS]; /* as is this: the part that was in a GPU's memory. */
};

/* The wrappers live in another library. Their names are fixed, so a guess is checked by number.
 * With no run on, entering and leaving do nothing, and say nothing. */
/* One per wrapped call, static, with only the text filled in. */
struct call_site {
    const char *text;
    uint32_t name_id;
};

/* Null if the call is not timed. */
EXPORT struct node *stint_call_enter(struct call_site *site);
/* The same, but only inside some region: for MPI_Init, which is otherwise before the run's root. */
EXPORT struct node *stint_call_enter_nested(struct call_site *site);
/* Takes what stint_call_enter returned, if not null; or null to end the call if it is on. Returns
 * the path's traffic if that is wanted and can be had. */
EXPORT struct traffic *stint_call_leave(const struct call_site *site, struct node *node,
                                        bool wants_traffic);

/* Gives a node its record. Null after an error. */
struct traffic *stint_traffic_create(struct thread *self, struct node *node);

static ALWAYS_INLINE unsigned stint_size_class(uint64_t bytes)
{
    const unsigned bits = bytes ? 64 - (unsigned)__builtin_clzll(bytes) : 0;
    return bits < SIZE_CLASSES ? bits : SIZE_CLASSES - 1;
}

/* One message, on the thread that owns the path. */
static ALWAYS_INLINE void stint_traffic_add(struct traffic *traffic, enum direction direction,
                                            uint64_t bytes)
{
    struct flow *flow = &traffic->by_owner[direction];
    uint64_t *messages = &flow->messages[stint_size_class(bytes)];
    STORE(flow->bytes, flow->bytes + bytes);
    STORE(*messages, *messages + 1);
}

/* From any thread. A count of -1 takes a message back. */
static inline void stint_traffic_adjust(struct traffic *traffic, enum direction direction,
                                        uint64_t bytes, int count)
{
    struct flow *flow = &traffic->by_others[direction];
    __atomic_fetch_add(&flow->bytes, bytes * (uint64_t)count, __ATOMIC_RELAXED);
    __atomic_fetch_add(&flow->messages[stint_size_class(bytes)], (uint64_t)count, __ATOMIC_RELAXED);
}

/* From any thread: so many of the bytes counted were in a GPU's memory. */
static inline void stint_traffic_on_device(struct traffic *traffic, enum direction direction,
                                           uint64_t bytes)
{
    __atomic_fetch_add(&traffic->device_bytes[direction], bytes, __ATOMIC_RELAXED);
}

#endif
