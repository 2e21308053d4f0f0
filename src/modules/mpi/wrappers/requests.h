/* Follows requests from the call that posts them to the one that completes them. */
#pragma once

#include <string.h>

#include "modules/mpi/symbols.h"
#include "modules/mpi/traffic.h"
#include "modules/mpi/wrappers/bytes.h"
#include "modules/mpi/wrappers/envelopes.h"
#include "modules/mpi/wrappers/wrap.h"

/* One table for all threads, with no lock, holds what is known of each request.
 *
 * MPI reuses a few handles over and over, so a handle keeps its record for good. The record belongs
 * to whichever thread the request does: MPI and the program already order their accesses.
 *
 * But some transports, such as UCX, answer every send that is done at once with one handle. Threads
 * then share its record. It only ever describes finished sends, for which nothing is left to count,
 * so a reader may see any mixture of them, provided that it reads `traffic` only once. */

/* A fixed request is a persistent collective or a partitioned receive. Each start counts the same
 * bytes, so it is never followed to its end. */
enum pending_kind { PENDING_NOTHING, PENDING_SEND, PENDING_RECEIVE, PENDING_READ, PENDING_FIXED };

enum fixed_flow { FLOW_NONE, FLOW_ON_HOST, FLOW_ON_DEVICE };

struct pending {
    struct traffic *traffic; /* The posting site's; null unless the request is under way. */
    union {
        const void *poster;      /* An address that identifies the posting thread. */
        uint64_t fixed_received; /* The bytes that a fixed request receives. */
    };
    uint64_t bytes; /* The bytes sent, or asked of a file. */
    MPI_Comm comm;  /* Set only for a persistent request. */
    uint32_t generation, resets;
    union {
        int peer;
        uint8_t fixed_flows[DIRECTIONS];
    };
    uint16_t kind;
    bool is_persistent;
    bool is_on_device;
    struct envelope envelope;
};

_Static_assert(sizeof(struct pending) <= CACHE_LINE, "a request's record takes one cache line");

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
    return (uint32_t)key * UINT32_C(0x9e3779b9) >> (32 - bits);
}

/* Returns the handle's record, or null if it has none and may not, or cannot, be given one. */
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

/* The rules below are for calls that make or start requests. A send counts when it is posted, and
 * is taken back if it is cancelled. A receive counts when it completes (completion.h). */

/* MPI may answer every request that is complete at once with one handle, which identifies nothing.
 * These are the shared handles that can be found at the start. The comment on the table above tells
 * of others. */
extern HIDDEN MPI_Request stint_shared_requests[DIRECTIONS];
/* Until the program cancels a request, the wrappers need not test statuses for cancellation. */
extern HIDDEN bool stint_has_cancelled;

void stint_find_shared_requests(void);

static ALWAYS_INLINE const void *stint_this_poster(void)
{
    return &stint_running_call;
}

static ALWAYS_INLINE void stint_set_under_way(struct pending *pending, struct traffic *traffic)
{
    if (pending->kind == PENDING_SEND) /* Only a send can be taken back. */
        pending->resets = LOAD(traffic->resets);
    STORE(pending->traffic, traffic);
    pending->poster = stint_this_poster();
    pending->generation = LOAD(traffic->generation);
}

/* Fills in the request's record and returns it, or returns null if the request cannot be
 * followed. */
static ALWAYS_INLINE struct pending *stint_follow(struct array request, enum pending_kind kind,
                                                  uint64_t bytes, int peer,
                                                  struct envelope envelope)
{
    MPI_Request handle = stint_request_at(request, 0);
    if (handle == stint_shared_requests[SENT] || handle == stint_shared_requests[RECEIVED])
        return NULL;
    struct pending *pending = stint_pending(handle, true);
    if (pending) {
        pending->bytes = bytes;
        pending->peer = peer;
        pending->envelope = envelope;
        pending->kind = (uint16_t)kind;
        pending->is_persistent = pending->is_on_device = false;
    }
    return pending;
}

static ALWAYS_INLINE void stint_post(struct traffic *traffic, struct array request,
                                     enum pending_kind kind, uint64_t bytes, int peer,
                                     struct envelope envelope)
{
    struct pending *pending = stint_follow(request, kind, bytes, peer, envelope);
    if (pending)
        stint_set_under_way(pending, traffic);
}

static ALWAYS_INLINE void stint_post_send(struct traffic *traffic, MPI_Count count,
                                          MPI_Datatype type, int dest, int tag, MPI_Comm comm,
                                          struct array request)
{
    if (dest == MPI_PROC_NULL)
        return;
    const uint64_t bytes = stint_bytes(count, type);
    const int peer = stint_peer(comm, dest);
    stint_count_send(traffic, bytes, peer);
    stint_post(traffic, request, PENDING_SEND, bytes, peer,
               stint_envelope(ENVELOPE_TO, dest, tag, comm));
}

static ALWAYS_INLINE void stint_post_receive(struct traffic *traffic, int source, int tag,
                                             MPI_Comm comm, struct array request)
{
    if (source != MPI_PROC_NULL)
        stint_post(traffic, request, PENDING_RECEIVE, 0, NO_PEER,
                   stint_envelope(ENVELOPE_FROM, source, tag, comm));
}

/* A matched message has its sender already. */
static ALWAYS_INLINE void stint_post_matched(struct traffic *traffic, struct array request)
{
    stint_post(traffic, request, PENDING_RECEIVE, 0, NO_PEER, (struct envelope){0});
}

/* Nothing is left to count of a collective call, but a wait for it shows its communicator. */
static ALWAYS_INLINE void stint_post_collective(struct traffic *traffic, MPI_Comm comm,
                                                struct array request)
{
    stint_post(traffic, request, PENDING_NOTHING, 0, NO_PEER,
               stint_envelope(ENVELOPE_COLLECTIVE, 0, 0, comm));
}

static inline void stint_post_read(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                                   struct array request)
{
    stint_post(traffic, request, PENDING_READ, stint_bytes(count, type), NO_PEER,
               (struct envelope){0});
}

/* A persistent request is posted by each start, so these two count nothing. */
void stint_prepare_send(struct traffic *unused, MPI_Count count, MPI_Datatype type, int dest,
                        int tag, MPI_Comm comm, struct array request);
void stint_prepare_receive(struct traffic *unused, int source, int tag, MPI_Comm comm,
                           struct array request);
/* The plan holds what a rule has counted for one start. */
void stint_prepare_fixed(const struct traffic *plan, struct array request);
void stint_start_persistent(struct traffic *traffic, int count, struct array requests);

void stint_forget(struct array request);

static inline void stint_note_cancel(void)
{
    STORE(stint_has_cancelled, true);
}
