/* The matrix of who sends to whom, from the files that lie beside a run's profiles. */
#ifndef STINT_IO_RUNS_MATRIX_H
#define STINT_IO_RUNS_MATRIX_H

#include "io/runs/load.h"

/* A large job's ranks are grouped, so that it has at most this many rows. */
enum { MOST_MATRIX_SIDE = 128 };

struct matrix {
    uint64_t ranks, side, ranks_per_cell; /* The side is 0 if there is no such file. */
    double *bytes, *messages;             /* By source, then destination. */
};

struct matrix matrix_read(const struct loaded_run *run);
void matrix_free(struct matrix *matrix);

#endif
