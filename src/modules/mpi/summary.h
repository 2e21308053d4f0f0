/* The reports that cover a communicator. */
#pragma once

#include "modules/mpi/family.h"
#include "session/print.h"

/* These are the functions of gptlmpi.h. That header would give them the MPI_Comm of one family
 * only. */
EXPORT int GPTLpr_summary(stint_comm comm);
EXPORT int GPTLpr_summary_file(stint_comm comm, const char *path);
EXPORT int GPTLpr_summary_profile(stint_comm comm, const char *path);
EXPORT int GPTLbarrier(stint_comm comm, const char *name);

/* Merges all ranks' figures, and has rank 0 write the targets that are not null. It is collective.
 * Returns -1 on all ranks if the writing failed, and on a rank that could not contribute; otherwise
 * 0. */
int stint_summarise(stint_comm comm, const struct target *text, const struct target *json);

/* Returns whether MPI can be called on the communicator, and raises an error if not. */
bool stint_can_wait_at_barrier(stint_comm comm);
/* Calls MPI_Barrier as the program would. Returns 0, or -1 after an error. */
EXPORT int stint_wait_at_barrier(stint_comm comm);

/* Writes the statistics of libgptl_e3sm's dialect, and timing.json. It is collective. A
 * communicator of 0 means the world. Where MPI has not been started, as with a serial stand-in for
 * it, the reports cover this process. */
EXPORT int stint_summarise_climate(stint_comm comm, struct target target,
                                   struct climate_style style);

/* Converts a Fortran handle for libgptlf. If MPI cannot be called, it returns 0, which the
 * functions above refuse. */
EXPORT stint_comm stint_communicator_from_fortran(int handle);
