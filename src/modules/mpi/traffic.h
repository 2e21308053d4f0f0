/* Counting the bytes of an MPI call path. */
#ifndef STINT_MODULES_MPI_TRAFFIC_H
#define STINT_MODULES_MPI_TRAFFIC_H

#include "core/thread.h"

/* Gives a node its record. Null after an error. */
struct traffic *stint_traffic_create(struct thread *self, struct node *node);
/* Hands a thread's records back for reuse. */
void stint_traffic_release(struct thread *self);
/* Takes null too. */
void stint_traffic_zero(struct traffic *traffic);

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
