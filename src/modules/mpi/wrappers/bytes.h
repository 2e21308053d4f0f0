/* The rules that count a call's bytes from its arguments, once it has succeeded. doc/mpi.md states
 * them for users. */
#ifndef STINT_MODULES_MPI_WRAPPERS_BYTES_H
#define STINT_MODULES_MPI_WRAPPERS_BYTES_H

#include "modules/mpi/traffic.h"
#include "modules/mpi/wrappers/arguments.h"
#include "modules/mpi/wrappers/peers.h"

static ALWAYS_INLINE void stint_count_send(struct traffic *traffic, uint64_t bytes, int peer)
{
    stint_traffic_add(traffic, SENT, bytes);
    stint_peer_adjust(peer, bytes, 1);
}

static ALWAYS_INLINE void stint_send(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                                     int dest, MPI_Comm comm)
{
    if (dest != MPI_PROC_NULL)
        stint_count_send(traffic, stint_bytes(count, type), stint_peer(comm, dest));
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

void stint_bcast(struct traffic *traffic, MPI_Count count, MPI_Datatype type, int root,
                 MPI_Comm comm);
void stint_reduce_to_root(struct traffic *traffic, MPI_Count count, MPI_Datatype type, int root,
                          MPI_Comm comm);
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

#endif
