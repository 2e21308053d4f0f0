/* The rules for waits and tests. The records of their requests are taken out before the real call,
 * since MPI may give a finished request's handle to another thread before it returns. The records
 * of requests that did not finish are put back. */
#pragma once

#include "modules/mpi/wrappers/requests.h"

enum { REQUESTS_ON_STACK = 64 };

struct taken {
    struct pending *record; /* Null if the request is not followed. */
    MPI_Request handle;
    struct pending copy;
};

struct completion {
    int count;
    struct array requests, statuses;
    struct taken *taken;
    MPI_Status *own_statuses;
    struct taken few_taken[REQUESTS_ON_STACK];
    MPI_Status few_statuses[REQUESTS_ON_STACK];
};

/* Makes room for more requests than the stack holds. Without memory, it returns false and their
 * receives go uncounted. */
bool stint_completion_allocate(struct completion *completion, int count, struct array requests);
void stint_completion_free(struct completion *completion);
/* These two handle the cases that stint_completion_end and stint_credit_quickly do not. */
void stint_completion_settle(struct completion *completion, struct traffic *traffic, int result,
                             int finished, const int *indices, int index_base);
void stint_credit(const struct pending *pending, const MPI_Status *status,
                  struct traffic *fallback);

/* The functions below take the count as an argument too. A wait for one request then has no loop.
 */

static ALWAYS_INLINE struct taken *stint_taken(struct completion *completion, int count)
{
    return __builtin_constant_p(count <= REQUESTS_ON_STACK) && count <= REQUESTS_ON_STACK
               ? completion->few_taken
               : completion->taken;
}

/* Some request is followed, so a single one needs no test. */
static ALWAYS_INLINE bool stint_is_followed(const struct taken *taken, int i, int count)
{
    return (__builtin_constant_p(count) && count == 1) || LIKELY(taken[i].record);
}

/* Takes out the requests' records. Returns their count, or 0 if none is followed. */
static ALWAYS_INLINE int stint_completion_begin(struct completion *completion, int count,
                                                struct array requests)
{
    completion->taken = completion->few_taken;
    completion->own_statuses = completion->few_statuses;
    if (UNLIKELY(!requests.start || (count > REQUESTS_ON_STACK &&
                                     !stint_completion_allocate(completion, count, requests))))
        return 0;
    bool follows_any = false;
    struct taken *taken = completion->taken;
    for (int i = 0; i < count; i++, taken++) {
        taken->handle = stint_request_at(requests, i);
        struct pending *record = stint_pending(taken->handle, false);
        struct traffic *traffic = record ? LOAD(record->traffic) : NULL;
        taken->record = traffic ? record : NULL;
        if (LIKELY(traffic)) {
            taken->copy = *record;
            taken->copy.traffic = traffic;
            STORE(record->traffic, NULL);
            follows_any = true;
        }
    }
    if (!follows_any && count > REQUESTS_ON_STACK)
        stint_completion_free(completion);
    completion->requests = requests;
    completion->count = count;
    return follows_any ? count : 0;
}

/* Notes the envelopes of the requests at the call's site. The traffic may be null. */
static ALWAYS_INLINE void stint_completion_address(struct completion *completion, int count,
                                                   struct traffic *traffic)
{
    if (UNLIKELY(!traffic))
        return;
    traffic->site.request_count = (uint32_t)count;
    const struct taken *taken = stint_taken(completion, count);
    for (int i = 0; i < (count < MAX_ENVELOPES ? count : MAX_ENVELOPES); i++)
        traffic->site.envelopes[i] =
            stint_is_followed(taken, i, count) ? taken[i].copy.envelope : (struct envelope){0};
    if (count == 0)
        traffic->site.envelopes[0].role = ENVELOPE_NONE;
}

/* Returns the statuses to hand to MPI: the caller's, or the wrapper's own if the caller wants
 * none. */
static ALWAYS_INLINE void *stint_completion_statuses(struct completion *completion,
                                                     struct array statuses, int count)
{
    if (stint_is_ignored(statuses))
        statuses.start = memset(completion->own_statuses, 0, (size_t)count * sizeof(MPI_Status));
    completion->statuses = statuses;
    return (void *)statuses.start;
}

int stint_raise_lost_error(struct completion *completion);

/* Returns the result of a C call that completes all its requests. Given statuses, Open MPI loses
 * the error of a persistent request. So where the statuses are the wrapper's own, the wrapper must
 * raise it. */
static ALWAYS_INLINE int stint_completion_result(struct completion *completion, int result)
{
#ifdef OPEN_MPI
    if (result == MPI_SUCCESS && completion->statuses.start == completion->own_statuses)
        for (int i = 0; i < completion->count; i++)
            if (UNLIKELY(completion->own_statuses[i].MPI_ERROR != MPI_SUCCESS))
                return stint_raise_lost_error(completion);
#endif
    (void)completion;
    return result;
}

static ALWAYS_INLINE bool stint_has_outputs(int result)
{
    if (LIKELY(result == MPI_SUCCESS))
        return true;
    int error_class = MPI_SUCCESS;
    PMPI_Error_class(result, &error_class);
    return error_class == MPI_SUCCESS || error_class == MPI_ERR_IN_STATUS;
}

/* Tells whether this thread posted the request in the present run, with a buffer on the host. */
static ALWAYS_INLINE bool stint_is_plain(const struct pending *pending)
{
    return !pending->is_on_device && pending->poster == stint_this_poster() &&
           pending->generation == LOAD(pending->traffic->generation);
}

/* Credits a finished request's bytes to the site that posted it, or to `fallback` if that site's
 * run has ended. */
static ALWAYS_INLINE void stint_credit_quickly(const struct pending *pending,
                                               const MPI_Status *status, struct traffic *fallback)
{
    const bool is_receive = pending->kind == PENDING_RECEIVE;
    if (UNLIKELY(LOAD(stint_has_cancelled)) ||
        (LIKELY(is_receive) ? UNLIKELY(!stint_is_plain(pending)) : pending->kind == PENDING_READ))
        stint_credit(pending, status, fallback);
    else if (is_receive && status->MPI_SOURCE != MPI_PROC_NULL)
        stint_traffic_add(pending->traffic, RECEIVED, stint_status_bytes(status));
}

/* Credits the finished requests, and puts back the others' records. Status k, for k below
 * `finished`, is that of request indices[k], or of request k if there are no indices. */
static ALWAYS_INLINE void stint_completion_end(struct completion *completion, int count,
                                               bool is_fortran, struct traffic *traffic, int result,
                                               int finished, const int *indices, int index_base)
{
    if (UNLIKELY(result != MPI_SUCCESS) || indices || finished != count) {
        stint_completion_settle(completion, traffic, result, finished, indices, index_base);
    } else {
        const struct taken *taken = stint_taken(completion, count);
        const struct array statuses = {completion->statuses.start, is_fortran};
        for (int i = 0; i < finished; i++) {
            MPI_Status converted;
            if (stint_is_followed(taken, i, count))
                stint_credit_quickly(&taken[i].copy, stint_status_at(statuses, i, &converted),
                                     traffic);
        }
    }
    if (UNLIKELY(count > REQUESTS_ON_STACK))
        stint_completion_free(completion);
}
