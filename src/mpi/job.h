/* What libgptl does for the MPI wrappers between MPI_Init and MPI_Finalize. This header,
 * core/calls.h and api/gpu.h declare all that libgptl_pmpi links to; they are private, and change
 * with the release. */
#ifndef STINT_MPI_JOB_H
#define STINT_MPI_JOB_H

#include <stdbool.h>

#include "core/compiler.h"
#include "mpi/matrix.h"

struct job {
    int rank, size;
    MPI_Comm world; /* A private copy; MPI_COMM_NULL if other ranks may lack the wrappers. */
    struct peer_total *peers; /* By world rank; null unless the matrix was asked for. */
};

/* On loading. */
EXPORT void stint_job_announce(void);
/* After MPI has started; collective unless merging is off. `on_initialise` is called after each
 * GPTLinitialize from then on. */
EXPORT const struct job *stint_job_begin(void (*on_initialise)(void));
/* Before MPI ends: merges, and writes the reports. */
EXPORT void stint_job_end(void);

/* Before the real MPI_Abort. */
EXPORT void stint_job_abort(int code);

EXPORT bool stint_job_wants_sync(void);
EXPORT void stint_job_warn(const char *message);

#endif
