/* The rules that count a call's bytes from its arguments, once it has succeeded. doc/mpi.md states
 * them for users. */
#pragma once

#include "modules/mpi/job.h"
#include "modules/mpi/symbols.h"
#include "modules/mpi/traffic.h"
#include "modules/mpi/wrappers/arguments.h"

/* The world ranks of a communicator's members. Only the matrix and GPTLsync_mpi need them. */

/* This is the rank's row of the matrix. It is null unless MPI is running and the matrix is
 * wanted. */
extern HIDDEN struct peer_total *stint_peer_totals;

enum { NO_PEER = -1 };

/* Returns the group of the members, or of those to which they send. The caller frees it. */
MPI_Group stint_group_of(MPI_Comm comm, bool of_destinations);
int stint_world_rank_of(MPI_Comm comm, int rank);
/* Returns false if the communicator reaches into another job, as after MPI_Comm_spawn. */
bool stint_is_within_world(MPI_Comm comm);

/* Returns the matrix's column for a destination, or NO_PEER. */
static ALWAYS_INLINE int stint_peer(MPI_Comm comm, int rank)
{
    return UNLIKELY(stint_peer_totals) ? stint_world_rank_of(comm, rank) : NO_PEER;
}

/* Counts messages in the matrix. A count of -1 takes a message back. */
static ALWAYS_INLINE void stint_peer_adjust(int peer, uint64_t bytes, int count)
{
    if (LIKELY(peer == NO_PEER) || !stint_peer_totals)
        return;
    __atomic_fetch_add(&stint_peer_totals[peer].messages, (uint64_t)count, __ATOMIC_RELAXED);
    __atomic_fetch_add(&stint_peer_totals[peer].bytes, bytes * (uint64_t)count, __ATOMIC_RELAXED);
}

static ALWAYS_INLINE void stint_count_send(struct traffic *traffic, uint64_t bytes, int peer)
{
    stint_traffic_add(traffic, SENT, bytes);
    stint_peer_adjust(peer, bytes, 1);
}

static ALWAYS_INLINE void stint_send(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                                     int dest, MPI_Comm comm)
{
    if (UNLIKELY(dest == MPI_PROC_NULL))
        return;
    const uint64_t bytes = stint_bytes(count, type);
    stint_traffic_add(traffic, SENT, bytes);
    stint_peer_adjust(stint_peer(comm, dest), bytes, 1);
}

static ALWAYS_INLINE void stint_receive(struct traffic *traffic, int source, struct array status)
{
    MPI_Status converted;
    const MPI_Status *arrived = stint_status_at(status, 0, &converted);
    if (source != MPI_PROC_NULL && arrived->MPI_SOURCE != MPI_PROC_NULL)
        stint_traffic_add(traffic, RECEIVED, stint_status_bytes(arrived));
}

static ALWAYS_INLINE void stint_exchange(struct traffic *traffic, MPI_Count count,
                                         MPI_Datatype type, int dest, MPI_Comm comm, int source,
                                         struct array status)
{
    stint_send(traffic, count, type, dest, comm);
    stint_receive(traffic, source, status);
}

static ALWAYS_INLINE void stint_both_ways(struct traffic *traffic, MPI_Count count,
                                          MPI_Datatype type)
{
    const uint64_t bytes = stint_bytes(count, type);
    stint_traffic_add(traffic, SENT, bytes);
    stint_traffic_add(traffic, RECEIVED, bytes);
}

static ALWAYS_INLINE bool stint_is_root(MPI_Comm comm, int root)
{
    return root == stint_shape(comm)->own_root;
}

/* On an intercommunicator, the others in the root's group pass MPI_PROC_NULL and move nothing. */
static ALWAYS_INLINE void stint_one_buffer(struct traffic *traffic, enum direction at_root,
                                           MPI_Count count, MPI_Datatype type, int root,
                                           MPI_Comm comm)
{
    if (stint_is_root(comm, root))
        stint_traffic_add(traffic, at_root, stint_bytes(count, type));
    else if (root != MPI_PROC_NULL)
        stint_traffic_add(traffic, at_root == SENT ? RECEIVED : SENT, stint_bytes(count, type));
}

static ALWAYS_INLINE void stint_bcast(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                                      int root, MPI_Comm comm)
{
    stint_one_buffer(traffic, SENT, count, type, root, comm);
}

static ALWAYS_INLINE void stint_reduce_to_root(struct traffic *traffic, MPI_Count count,
                                               MPI_Datatype type, int root, MPI_Comm comm)
{
    stint_one_buffer(traffic, RECEIVED, count, type, root, comm);
}

void stint_gather(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                  struct blocks at_root, int root, MPI_Comm comm);
void stint_scatter(struct traffic *traffic, struct blocks at_root, MPI_Count count,
                   MPI_Datatype type, int root, MPI_Comm comm);
void stint_allgather(struct traffic *traffic, bool is_in_place, MPI_Count count, MPI_Datatype type,
                     struct blocks received, MPI_Comm comm);
void stint_alltoall(struct traffic *traffic, bool is_in_place, struct blocks sent,
                    struct blocks received, MPI_Comm comm);
void stint_exscan(struct traffic *traffic, MPI_Count count, MPI_Datatype type, MPI_Comm comm);
void stint_reduce_scatter(struct traffic *traffic, struct blocks blocks, MPI_Comm comm);
void stint_neighbor_allgather(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                              struct blocks received, MPI_Comm comm);
void stint_neighbor_alltoall(struct traffic *traffic, struct blocks sent, struct blocks received,
                             MPI_Comm comm);

static inline void stint_put(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                             int target)
{
    if (target != MPI_PROC_NULL)
        stint_traffic_add(traffic, SENT, stint_bytes(count, type));
}

static inline void stint_get(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                             int target)
{
    if (target != MPI_PROC_NULL)
        stint_traffic_add(traffic, RECEIVED, stint_bytes(count, type));
}

/* Not every MPI fills in the status of MPI_Isendrecv, so its receive counts as it was posted. */
static inline void stint_post_exchange(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                                       int dest, MPI_Comm comm, MPI_Count room,
                                       MPI_Datatype room_type, int source)
{
    stint_send(traffic, count, type, dest, comm);
    stint_get(traffic, room, room_type, source);
}

static inline void stint_fetch(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                               MPI_Count result_count, MPI_Datatype result_type, MPI_Op op,
                               int target)
{
    if (op != MPI_NO_OP)
        stint_put(traffic, count, type, target);
    stint_get(traffic, result_count, result_type, target);
}

static inline void stint_write(struct traffic *traffic, MPI_Count count, MPI_Datatype type)
{
    stint_traffic_add(traffic, SENT, stint_bytes(count, type));
}

/* A read may end early, so its status gives the bytes. A read of nothing need not set its
 * status. */
static inline uint64_t stint_bytes_read(const MPI_Status *status, uint64_t asked)
{
    const uint64_t bytes = asked ? stint_status_bytes(status) : 0;
    return bytes < asked ? bytes : asked;
}

static inline void stint_read(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                              struct array status)
{
    MPI_Status converted;
    stint_traffic_add(
        traffic, RECEIVED,
        stint_bytes_read(stint_status_at(status, 0, &converted), stint_bytes(count, type)));
}

static inline void stint_end_read(struct traffic *traffic, struct array status)
{
    MPI_Status converted;
    stint_traffic_add(traffic, RECEIVED,
                      stint_status_bytes(stint_status_at(status, 0, &converted)));
}
