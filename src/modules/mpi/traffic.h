/* Times an MPI call, and counts the bytes of its path. */
#pragma once

#include "core/thread.h"
#include "modules/slots.h"
#include "profile/figures.h"

struct flow {
    uint64_t bytes;
    uint64_t messages[SIZE_CLASSES];
};

/* This counts the data that one MPI call path has moved. These records outlive trees and are
 * reused, since a request may complete at any time and on any thread. */
struct traffic {
    uint32_t generation; /* This changes when the record leaves its path. */
    uint32_t resets;
    stint_ref next; /* The next record in its thread's list, or in the free list. */
    struct flow by_owner[DIRECTIONS];
    struct flow by_others[DIRECTIONS]; /* Any thread adds to this, atomically. */
    uint64_t device_bytes[DIRECTIONS]; /* The part in a GPU's memory, also added atomically. */
};

/* Each wrapped call has a static site, with only the text filled in at first. The name never
 * changes, so the hot path checks its guess of the node by the name's number. */
struct call_site {
    const char *text;
    uint32_t name_id;
};

/* Starts a call and returns its node, or null if the call is not timed. While no run is on,
 * entering and leaving do nothing and print nothing. */
EXPORT struct node *stint_call_enter(struct call_site *site);
/* Starts a call only if some region is open. It is for MPI_Init, which otherwise comes before the
 * run's root. */
EXPORT struct node *stint_call_enter_nested(struct call_site *site);
/* Ends a call. `node` is what stint_call_enter returned, or null to end the call only if it is
 * open. Returns the path's traffic if that is wanted and can be had. */
EXPORT struct traffic *stint_call_leave(const struct call_site *site, struct node *node,
                                        bool wants_traffic);

/* Gives a node its record. Returns null after an error. */
struct traffic *stint_traffic_create(struct thread *self, struct node *node);

static ALWAYS_INLINE unsigned stint_size_class(uint64_t bytes)
{
    const unsigned bits = bytes ? 64 - (unsigned)__builtin_clzll(bytes) : 0;
    return bits < SIZE_CLASSES ? bits : SIZE_CLASSES - 1;
}

/* Counts one message. Only the thread that owns the path may call it. */
static ALWAYS_INLINE void stint_traffic_add(struct traffic *traffic, enum direction direction,
                                            uint64_t bytes)
{
    struct flow *flow = &traffic->by_owner[direction];
    uint64_t *messages = &flow->messages[stint_size_class(bytes)];
    STORE(flow->bytes, flow->bytes + bytes);
    STORE(*messages, *messages + 1);
}

/* Counts messages from any thread. A count of -1 takes a message back. */
static inline void stint_traffic_adjust(struct traffic *traffic, enum direction direction,
                                        uint64_t bytes, int count)
{
    struct flow *flow = &traffic->by_others[direction];
    __atomic_fetch_add(&flow->bytes, bytes * (uint64_t)count, __ATOMIC_RELAXED);
    __atomic_fetch_add(&flow->messages[stint_size_class(bytes)], (uint64_t)count, __ATOMIC_RELAXED);
}

/* Notes that so many of the counted bytes were in a GPU's memory. Any thread may call it. */
static inline void stint_traffic_on_device(struct traffic *traffic, enum direction direction,
                                           uint64_t bytes)
{
    __atomic_fetch_add(&traffic->device_bytes[direction], bytes, __ATOMIC_RELAXED);
}
