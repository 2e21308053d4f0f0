/* What libgptl does for the MPI wrappers between MPI_Init and MPI_Finalize. Like all that the
 * wrappers link to, it is private, and changes with the release. */
#ifndef STINT_MODULES_MPI_JOB_H
#define STINT_MODULES_MPI_JOB_H

#include <stdbool.h>

#include "base/compiler.h"
#include "modules/mpi/collect.h"

struct reserved_file;

struct job {
    int rank, size;
    bool merges;
    stint_comm world;         /* A private copy, which exists only during the merge. */
    struct peer_total *peers; /* Indexed by world rank; null unless the matrix is wanted. */
};

/* Tells the library that the wrappers have been loaded. */
EXPORT void stint_job_announce(void);
/* Begins the job once MPI has started. It communicates only if a trace has been asked for, since
 * some ranks may lack the wrappers. `on_initialise` is called after each GPTLinitialize from then
 * on. */
EXPORT const struct job *stint_job_begin(void (*on_initialise)(void));
/* Merges the profiles and writes the reports. Call it as late in MPI_Finalize as MPI can still be
 * used. */
EXPORT void stint_job_end(void);

/* These save the run before MPI_Abort, or a fatal error of this class, ends the process. */
EXPORT void stint_job_abort(int code);
EXPORT void stint_job_fail(int error_class);

EXPORT bool stint_job_wants_sync(void);

EXPORT void stint_job_warn(const char *message);
/* Says, once in a job, that the calls which go to this file are not timed. */
EXPORT void stint_job_step_aside(const char *path, const char *reason);
/* Says that the program has called this function, and has no library that defines it. */
EXPORT void stint_job_missing(const char *function);
/* Loads one of Stint's libraries and returns a symbol of it, or null with the reason. */
EXPORT void *stint_job_load(const char *file, const char *symbol, const char **reason);
/* Returns whether the program has a static copy of the library, whose wrappers may be timing it
 * already. */
EXPORT bool stint_job_has_static_copy(void);

/* These make one trace of the whole job. The first, at MPI_Init, sets the ranks' clocks against
 * rank 0's if all ranks have been told of the trace. The second is collective. */
void stint_job_trace_begin(const struct job *job);
void stint_job_trace_end(const struct job *job, struct reserved_file *file);

#endif
