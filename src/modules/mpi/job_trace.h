/* One trace of a whole job: the ranks' clocks are set against rank 0's, and it writes their events.
 */
#ifndef STINT_MODULES_MPI_JOB_TRACE_H
#define STINT_MODULES_MPI_JOB_TRACE_H

#include "modules/mpi/job.h"

/* At MPI_Init. It sets the clocks if all ranks have been told of the trace. */
void stint_job_trace_begin(const struct job *job);
/* Collective over the job's private communicator. */
void stint_job_trace_end(const struct job *job);

#endif
