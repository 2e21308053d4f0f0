/* One trace of a whole job: the ranks' clocks are set against rank 0's, and it writes their events.
 */
#ifndef STINT_MPI_TIMELINE_H
#define STINT_MPI_TIMELINE_H

#include "mpi/job.h"

/* Both are collective over the job's private communicator. */
void stint_job_trace_begin(const struct job *job);
void stint_job_trace_end(const struct job *job);

#endif
