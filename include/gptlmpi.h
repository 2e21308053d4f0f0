/* Stint's functions that take a communicator. gptl.h gives the conventions.
 *
 * All are collective, and need MPI to be running. Over an intercommunicator they cover both groups.
 */
#ifndef GPTLMPI_H
#define GPTLMPI_H

#include <mpi.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Merges the figures of all ranks; rank 0 writes timing.summary and timing.json. Ranks may have
 * different regions, or none. A rank on which no run is on gets an error and is left out.
 * If a file cannot be written, all ranks return -1. */
int GPTLpr_summary(MPI_Comm comm);
/* The same, writing only the summary, to rank 0's path. */
int GPTLpr_summary_file(MPI_Comm comm, const char *path);
/* The same, writing only the profile. Not in GPTL. */
int GPTLpr_summary_profile(MPI_Comm comm, const char *path);

/* A barrier, timed as a region. It takes place even if the timing fails or is disabled. */
int GPTLbarrier(MPI_Comm comm, const char *name);

#ifdef __cplusplus
}
#endif

#endif
