/* A communicator's size and the caller's place in it. Asking MPI each time would cost a rooted
 * collective as much as a clock read, so each thread remembers a few. */
#ifndef STINT_MODULES_MPI_WRAPPERS_SHAPE_H
#define STINT_MODULES_MPI_WRAPPERS_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/compiler.h"
#include "modules/mpi/symbols.h"

struct shape {
    MPI_Comm comm;
    uint64_t era;
    int rank, size;
    int remote_size; /* 0 unless it is an intercommunicator. */
};

enum { SHAPES_REMEMBERED = 4 };

extern HIDDEN THREAD_LOCAL struct shape stint_shapes[SHAPES_REMEMBERED];
/* Advances when a remembered communicator is freed, since its handle may then be reused. */
extern HIDDEN uint64_t stint_shape_era;

/* Once, after MPI_Init. Without it nothing is remembered. */
void stint_shapes_begin(void);
const struct shape *stint_learn_shape(MPI_Comm comm);

/* Good until the thread's next call of this. */
static ALWAYS_INLINE const struct shape *stint_shape(MPI_Comm comm)
{
    const uint64_t era = LOAD(stint_shape_era);
    for (int i = 0; i < SHAPES_REMEMBERED; i++)
        if (stint_shapes[i].comm == comm && stint_shapes[i].era == era)
            return &stint_shapes[i];
    return stint_learn_shape(comm);
}

#endif
