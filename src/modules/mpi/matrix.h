/* The matrix of who sends to whom. It grows with the number of ranks, so it is kept only on
 * request, and streams to its file a piece at a time. */
#ifndef STINT_MODULES_MPI_MATRIX_H
#define STINT_MODULES_MPI_MATRIX_H

#include "modules/mpi/family.h"
#include "session/print.h"

struct peer_total {
    uint64_t messages, bytes;
};

struct matrix_row {
    stint_comm world; /* 0 to write this row alone. */
    int rank, size;
    const struct peer_total *peers; /* Null for an empty row. */
};

/* Rank 0 writes, while all other ranks serve. */
void stint_matrix_write(struct target target, const struct matrix_row *own);
void stint_matrix_serve(const struct matrix_row *own);

#endif
