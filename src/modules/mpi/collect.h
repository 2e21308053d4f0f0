/* Collects the profiles and the message matrix of all ranks at rank 0. */
#ifndef STINT_MODULES_MPI_COLLECT_H
#define STINT_MODULES_MPI_COLLECT_H

#include "modules/mpi/family.h"
#include "profile/profile.h"
#include "session/print.h"

/* Merges the profiles of all ranks into rank 0's. It is collective over an intracommunicator that
 * carries no other messages. A rank whose data was empty, or was lost on the way, is counted as
 * missing. It takes ceil(log2 P) steps, and a rank holds two profiles at most. */
void stint_reduce(stint_comm comm, int rank, int size, struct profile *profile);

/* The matrix says who sends to whom. It grows with the number of ranks, so it is kept only on
 * request, and streams to its file a piece at a time. */

struct peer_total {
    uint64_t messages, bytes;
};

struct matrix_row {
    stint_comm world; /* 0 to write this row alone. */
    int rank, size;
    const struct peer_total *peers; /* Null for an empty row. */
};

/* Rank 0 calls the first of these, while all other ranks call the second to send it their rows. */
void stint_matrix_write(struct target target, const struct matrix_row *own);
void stint_matrix_serve(const struct matrix_row *own);

#endif
