#include "modules/mpi/wrappers/requests.h"

MPI_Request stint_shared_requests[DIRECTIONS];
bool stint_has_cancelled;

void stint_find_shared_requests(void)
{
    enum { TWICE = 2 };
    MPI_Request made[DIRECTIONS][TWICE];
    for (int i = 0; i < TWICE; i++) {
        PMPI_Isend(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, &made[SENT][i]);
        PMPI_Irecv(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, &made[RECEIVED][i]);
    }
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        MPI_Request *pair = made[direction];
        stint_shared_requests[direction] = pair[0] == pair[1] ? pair[0] : MPI_REQUEST_NULL;
        for (int i = 0; i < TWICE; i++)
            PMPI_Wait(&pair[i], MPI_STATUS_IGNORE);
    }
}

static void prepare(struct array request, enum pending_kind kind, uint64_t bytes, int peer,
                    MPI_Comm comm)
{
    struct pending *pending = stint_follow(request, kind, bytes, peer);
    if (pending) {
        pending->traffic = NULL;
        pending->is_persistent = true;
        pending->comm = comm;
    }
}

void stint_prepare_send(struct traffic *unused, MPI_Count count, MPI_Datatype type, int dest,
                        MPI_Comm comm, struct array request)
{
    (void)unused;
    if (dest != MPI_PROC_NULL)
        prepare(request, PENDING_SEND, stint_bytes(count, type), stint_peer(comm, dest), comm);
}

void stint_prepare_receive(struct traffic *unused, int source, MPI_Comm comm, struct array request)
{
    (void)unused;
    if (source != MPI_PROC_NULL)
        prepare(request, PENDING_RECEIVE, 0, NO_PEER, comm);
}

void stint_start_persistent(struct traffic *traffic, int count, struct array requests)
{
    for (int i = 0; i < count; i++) {
        struct pending *pending = stint_pending(stint_request_at(requests, i), false);
        if (!pending || !pending->is_persistent)
            continue;
        if (pending->kind == PENDING_SEND)
            stint_count_send(traffic, pending->bytes, pending->peer);
        if (pending->is_on_device)
            stint_traffic_on_device(traffic, SENT, pending->bytes);
        stint_set_under_way(pending, traffic);
    }
}

void stint_forget(struct array request)
{
    struct pending *pending =
        request.start ? stint_pending(stint_request_at(request, 0), false) : NULL;
    if (pending)
        *pending = (struct pending){0};
}
