/* The files that an MPI job writes unasked, at MPI_Finalize. */
#ifndef STINT_MODULES_MPI_JOB_FILES_H
#define STINT_MODULES_MPI_JOB_FILES_H

#include "session/print.h"

enum job_file {
    JOB_RANK_TEXT,
    JOB_RANK_PROFILE, /* Of one rank that has not merged. */
    JOB_RANK_MATRIX,
    JOB_SUMMARY, /* This and the rest cover the job, and only rank 0 writes them. */
    JOB_PROFILE,
    JOB_MATRIX,
    JOB_TRACE,
    JOB_FILES
};

/* At MPI_Init. A spawned job shares a folder, and rank numbers, with its parent job. */
void stint_job_files_begin(int rank, bool is_spawned);
/* Where to write a file now. Every call gives the same answer. */
struct target stint_job_file(enum job_file file);

#endif
