/* Who a communicator's ranks are in the world. Only the matrix and GPTLsync_mpi need to know. */
#ifndef STINT_MODULES_MPI_WRAPPERS_PEERS_H
#define STINT_MODULES_MPI_WRAPPERS_PEERS_H

#include "modules/mpi/job.h"
#include "modules/mpi/symbols.h"

/* Null outside MPI_Init and MPI_Finalize, and unless the matrix was asked for. */
extern HIDDEN struct peer_total *stint_peer_totals;

enum { NO_PEER = -1 };

int stint_world_rank_of(MPI_Comm comm, int rank);
/* False if the communicator reaches into another job, as after MPI_Comm_spawn. */
bool stint_is_within_world(MPI_Comm comm);

/* The matrix's column for a destination. */
static ALWAYS_INLINE int stint_peer(MPI_Comm comm, int rank)
{
    return UNLIKELY(stint_peer_totals) ? stint_world_rank_of(comm, rank) : NO_PEER;
}

/* A count of -1 takes a message back. */
static ALWAYS_INLINE void stint_peer_adjust(int peer, uint64_t bytes, int count)
{
    if (LIKELY(peer == NO_PEER) || !stint_peer_totals)
        return;
    __atomic_fetch_add(&stint_peer_totals[peer].messages, (uint64_t)count, __ATOMIC_RELAXED);
    __atomic_fetch_add(&stint_peer_totals[peer].bytes, bytes * (uint64_t)count, __ATOMIC_RELAXED);
}

#endif
