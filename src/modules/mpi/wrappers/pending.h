/* What is known of each request, in one table for all threads, with no lock.
 *
 * MPI reuses a few handles over and over, so a handle keeps its record for good. The record belongs
 * to whichever thread the request does: MPI and the program already order their accesses.
 *
 * But some transports, such as UCX, answer every send that is done at once with one handle. Threads
 * then share its record. It only ever describes finished sends, for which nothing is left to count,
 * so a reader may see any mixture of them, provided that it reads `traffic` only once. */
#ifndef STINT_MODULES_MPI_WRAPPERS_PENDING_H
#define STINT_MODULES_MPI_WRAPPERS_PENDING_H

#include <string.h>

#include "format/layout.h"
#include "modules/mpi/symbols.h"

enum pending_kind { PENDING_NOTHING, PENDING_SEND, PENDING_RECEIVE, PENDING_READ };

struct pending {
    struct traffic *traffic; /* Of the path that posted it; null while it is not under way. */
    const void *poster;      /* Tells one thread from another. */
    uint64_t bytes;          /* Sent, or asked of a file. */
    MPI_Comm comm;           /* Of a persistent request. */
    uint32_t generation, resets;
    int peer;
    uint8_t kind;
    bool is_persistent;
    bool is_on_device;
};

enum { KEYS_PER_BUCKET = 8, FIRST_LEVEL_BITS = 7 };

/* The keys are read by all and seldom written; each record has a cache line to itself. */
struct bucket {
    uint64_t keys[KEYS_PER_BUCKET];
    struct {
        struct pending pending;
    } __attribute__((aligned(CACHE_LINE))) records[KEYS_PER_BUCKET];
};

extern HIDDEN struct bucket stint_first_level[1 << FIRST_LEVEL_BITS];

/* A key that finds its bucket full goes on to the next level, which is larger. */
struct pending *stint_pending_search(uint64_t key, bool may_add);

static ALWAYS_INLINE size_t stint_bucket_index(uint64_t key, int bits)
{
    return key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - bits);
}

/* Null if the handle has no record and may not, or cannot, be given one. */
static ALWAYS_INLINE struct pending *stint_pending(MPI_Request request, bool may_add)
{
    uint64_t key = 0;
    memcpy(&key, &request, sizeof(MPI_Request)); /* An integer in one MPI, a pointer in another. */
    key++;
    struct bucket *bucket = &stint_first_level[stint_bucket_index(key, FIRST_LEVEL_BITS)];
    const uint64_t first = LOAD(bucket->keys[0]);
    if (LIKELY(first == key))
        return &bucket->records[0].pending;
    return first || may_add ? stint_pending_search(key, may_add) : NULL;
}

#endif
