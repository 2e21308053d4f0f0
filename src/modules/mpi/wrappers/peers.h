/* The world ranks of a communicator's members. Only the matrix and GPTLsync_mpi need them. */
#ifndef STINT_MODULES_MPI_WRAPPERS_PEERS_H
#define STINT_MODULES_MPI_WRAPPERS_PEERS_H

#include "modules/mpi/job.h"
#include "modules/mpi/symbols.h"

/* This is the rank's row of the matrix. It is null unless MPI is running and the matrix is
 * wanted. */
extern HIDDEN struct peer_total *stint_peer_totals;

enum { NO_PEER = -1 };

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

#endif
