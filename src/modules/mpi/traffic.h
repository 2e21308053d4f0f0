/* Times an MPI call, and counts the time and the bytes of its site. */
#pragma once

#include "base/word_table.h"
#include "core/thread.h"
#include "modules/mpi/site.h"
#include "modules/slots.h"
#include "profile/figures.h"

struct flow {
    uint64_t bytes;
    uint64_t messages[SIZE_CLASSES];
};

/* This counts the data that one site has moved. A path has a list of these records. They outlive
 * trees and are reused, since a request may complete at any time and on any thread. */
struct traffic {
    struct site site;
    uint32_t generation; /* This changes when the record leaves its path. */
    uint32_t resets;
    stint_ref next; /* The next record in its thread's list, or in the free list. */
    struct flow by_owner[DIRECTIONS];
    struct flow by_others[DIRECTIONS]; /* Any thread adds to this, atomically. */
    uint64_t device_bytes[DIRECTIONS]; /* The part in a GPU's memory, also added atomically. */
};

/* A tree's slot holds this. */
struct thread_sites {
    stint_ref newest; /* The head of the list of the thread's records. */
    stint_ref latest_ref;

    /* The rest is owner only. */
    struct traffic *latest; /* The site of the running call, or else of the last one. */
    struct word_table routes;
    uint32_t unwindings;
};

static ALWAYS_INLINE struct thread_sites *stint_thread_sites(const struct tree *tree)
{
    return stint_tree_slot(tree, SLOT_OF_mpi);
}

static ALWAYS_INLINE void stint_set_latest_site(struct thread_sites *sites, struct traffic *latest)
{
    sites->latest = latest;
    STORE(sites->latest_ref, latest->site.ref);
}

/* Each wrapper has a static one of these, with only the text filled in at first. The name never
 * changes, so the hot path checks its guess of the node by the name's number. */
struct mpi_function {
    const char *text;
    uint32_t name_id;
};

#define NO_ORIGIN ((struct call_origin){NULL, NULL})

/* Starts a call and returns the record of its site, or null if the call is not timed. While no run
 * is on, entering and leaving do nothing and print nothing. */
EXPORT struct traffic *stint_call_enter(struct mpi_function *function, struct call_origin origin);
/* Starts a call only if some region is open. It is for MPI_Init, which otherwise comes before the
 * run's root. */
EXPORT struct traffic *stint_call_enter_nested(struct mpi_function *function);
/* Ends a call. `entered` is what stint_call_enter returned, or null to end the call only if it is
 * open. Returns the site's record, or null if the call no longer counts. */
EXPORT struct traffic *stint_call_leave(const struct mpi_function *function,
                                        struct traffic *entered);

/* Adds a site to a path. Returns null after an error. */
struct traffic *stint_traffic_create(struct thread *self, struct node *node,
                                     const stint_ref callers[MAX_CALLERS]);
/* Takes memory that lasts as long as the process. Hold LOCK_TRAFFIC. */
stint_ref stint_traffic_take(size_t bytes);
/* Returns false once the process has as many sites with callers as it may. */
bool stint_has_room_for_site(void);

static ALWAYS_INLINE size_t stint_size_class(uint64_t bytes)
{
    /* This is the number of bits in `bytes`. No message has all 64. */
    const size_t bits = 63 ^ (size_t)__builtin_clzll(2 * bytes + 1);
    return bits < SIZE_CLASSES - 1 ? bits : SIZE_CLASSES - 1;
}

/* Counts one message. Only the thread that owns the path may call it. */
static ALWAYS_INLINE void stint_traffic_add(struct traffic *traffic, enum direction direction,
                                            uint64_t bytes)
{
    struct flow *flow = &traffic->by_owner[direction];
    PUBLISH_SUM(flow->bytes, bytes);
    PUBLISH_SUM(flow->messages[stint_size_class(bytes)], 1);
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
