/* The rare cases of waits and tests: many requests, errors, cancellation and partial completion. */
#include "modules/mpi/wrappers/completion.h"

#include <stdlib.h>

void stint_completion_free(struct completion *completion)
{
    free(completion->taken);
    free(completion->own_statuses);
}

bool stint_completion_allocate(struct completion *completion, int count, struct array requests)
{
    completion->taken = malloc((size_t)count * sizeof *completion->taken);
    completion->own_statuses = malloc((size_t)count * sizeof *completion->own_statuses);
    if (completion->taken && completion->own_statuses)
        return true;
    stint_completion_free(completion);
    /* A record left behind would be taken for that of the handle's next request. */
    for (int i = 0; i < count; i++) {
        struct pending *record = stint_pending(stint_request_at(requests, i), false);
        if (record)
            record->traffic = NULL;
    }
    return false;
}

/* This does what Open MPI does when it is given no statuses: it frees the failed requests, and
 * reports the first error. */
int stint_raise_lost_error(struct completion *completion)
{
    int first = -1;
    for (int i = completion->count - 1; i >= 0; i--) {
        struct taken *taken = &completion->taken[i];
        if (completion->own_statuses[i].MPI_ERROR == MPI_SUCCESS || !taken->record ||
            !taken->copy.is_persistent)
            continue;
        *taken->record = (struct pending){0};
        PMPI_Request_free((MPI_Request *)completion->requests.start + i);
        first = i;
    }
    if (first < 0)
        return MPI_SUCCESS;
    PMPI_Comm_call_errhandler(completion->taken[first].copy.comm,
                              completion->own_statuses[first].MPI_ERROR);
    return MPI_ERR_IN_STATUS;
}

static void adjust(struct traffic *traffic, enum direction direction, const struct pending *pending,
                   uint64_t bytes, int count)
{
    stint_traffic_adjust(traffic, direction, bytes, count);
    if (pending->is_on_device)
        stint_traffic_on_device(traffic, direction, bytes * (uint64_t)count);
}

static void take_back_send(const struct pending *pending, bool is_current)
{
    if (is_current && pending->resets == LOAD(pending->traffic->resets))
        adjust(pending->traffic, SENT, pending, pending->bytes, -1);
    stint_peer_adjust(pending->peer, pending->bytes, -1);
}

void stint_credit(const struct pending *pending, const MPI_Status *status, struct traffic *fallback)
{
    const bool is_current = pending->generation == LOAD(pending->traffic->generation);
    const bool was_cancelled =
        pending->kind != PENDING_READ && LOAD(stint_has_cancelled) && stint_was_cancelled(status);
    struct traffic *traffic = is_current ? pending->traffic : fallback;
    if (pending->kind == PENDING_SEND && was_cancelled)
        take_back_send(pending, is_current);
    else if (pending->kind == PENDING_READ && traffic)
        adjust(traffic, RECEIVED, pending, stint_bytes_read(status, pending->bytes), 1);
    else if (pending->kind == PENDING_RECEIVE && traffic && !was_cancelled &&
             status->MPI_SOURCE != MPI_PROC_NULL)
        adjust(traffic, RECEIVED, pending, stint_status_bytes(status), 1);
}

static void settle_finished(struct taken *taken, const MPI_Status *status, int result,
                            struct traffic *traffic)
{
    /* Statuses hold errors only where the call says so. */
    const int error = result == MPI_SUCCESS ? MPI_SUCCESS : status->MPI_ERROR;
    if (error == MPI_SUCCESS)
        stint_credit_quickly(&taken->copy, status, traffic);
    if (error != MPI_ERR_PENDING)
        taken->record = NULL;
}

void stint_completion_settle(struct completion *completion, struct traffic *traffic, int result,
                             int finished, const int *indices, int index_base)
{
    for (int k = 0; k < finished; k++) {
        MPI_Status converted;
        const int i = !indices ? k : indices[k] == MPI_UNDEFINED ? -1 : indices[k] - index_base;
        if (i >= 0 && i < completion->count && completion->taken[i].record)
            settle_finished(&completion->taken[i],
                            stint_status_at(completion->statuses, k, &converted), result, traffic);
    }
    /* A request that failed may be gone without being reported as finished. */
    for (int i = 0; i < completion->count; i++) {
        const struct taken *taken = &completion->taken[i];
        if (taken->record &&
            (result == MPI_SUCCESS || stint_request_at(completion->requests, i) == taken->handle))
            taken->record->traffic = taken->copy.traffic;
    }
}
