/* Merging the profiles of all ranks. */
#ifndef STINT_MODULES_MPI_REDUCE_H
#define STINT_MODULES_MPI_REDUCE_H

#include "modules/mpi/family.h"
#include "profile/profile.h"

/* Collective over an intracommunicator that carries no other messages. Afterwards rank 0's profile
 * covers every rank; one whose data was lost on the way, or was empty, is counted as missing.
 * Takes ceil(log2 P) steps, and a rank holds two profiles at most. */
void stint_reduce(stint_comm comm, int rank, int size, struct profile *profile);

#endif
