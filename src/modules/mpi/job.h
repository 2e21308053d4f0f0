/* What libgptl does for the MPI wrappers between MPI_Init and MPI_Finalize. Like all that the
 * wrappers link to, it is private, and changes with the release. */
#pragma once

#include <stdbool.h>

#include "base/compiler.h"
#include "modules/mpi/family.h"
#include "modules/mpi/site.h"
#include "profile/profile.h"
#include "session/print.h"

/* Collects the profiles and the message matrix of all ranks at rank 0. */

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
 * used. The origin is that of MPI_Finalize. */
EXPORT void stint_job_end(struct call_origin origin);

/* These save the run before MPI_Abort, or a fatal error of this class, ends the process. */
EXPORT void stint_job_cut_short(enum fate fate, int code);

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
