/* GPTLsync_mpi times the wait for other ranks apart from the transfer.
 *
 * A barrier that only some ranks enter would hang the program. So barriers begin only once every
 * rank has agreed to them, and then go on until MPI_Finalize, whether or not anything is being
 * timed. */
#ifndef STINT_MODULES_MPI_WRAPPERS_SYNC_H
#define STINT_MODULES_MPI_WRAPPERS_SYNC_H

#include "modules/mpi/job.h"
#include "modules/mpi/wrappers/wrap.h"

extern HIDDEN bool stint_has_sync_barriers, stint_has_sync_probes;

/* Turns the barriers and probes on if the option is set. Call it after MPI_Init and after each
 * GPTLinitialize. */
void stint_sync_consider(const struct job *job);
void stint_sync_end(void);

void stint_sync_collective(struct call_site *site, MPI_Comm comm);
void stint_sync_receive(int source, int tag, MPI_Comm comm);

static ALWAYS_INLINE bool stint_syncs_collectives(void)
{
    return LOAD(stint_has_sync_barriers);
}

static ALWAYS_INLINE void stint_await(int source, int tag, MPI_Comm comm)
{
    if (UNLIKELY(LOAD(stint_has_sync_probes)))
        stint_sync_receive(source, tag, comm);
}

#endif
