/* The reports that cover a communicator. */
#ifndef STINT_MODULES_MPI_SUMMARY_H
#define STINT_MODULES_MPI_SUMMARY_H

#include "modules/mpi/family.h"
#include "session/print.h"

/* The functions of gptlmpi.h. That header would give them the MPI_Comm of one family only. */
EXPORT int GPTLpr_summary(stint_comm comm);
EXPORT int GPTLpr_summary_file(stint_comm comm, const char *path);
EXPORT int GPTLpr_summary_profile(stint_comm comm, const char *path);
EXPORT int GPTLbarrier(stint_comm comm, const char *name);

/* Collective. Rank 0 writes the targets that are not null. Returns -1 on all ranks if that failed,
 * and on a rank that could not contribute; else 0. */
int stint_summarise(stint_comm comm, const struct target *text, const struct target *json);

/* Raises an error if not. */
bool stint_can_wait_at_barrier(stint_comm comm);
/* MPI_Barrier, as the program would call it. Returns 0, or -1 after an error. */
EXPORT int stint_wait_at_barrier(stint_comm comm);

/* For libgptl_e3sm: the same for the dialect's statistics, and timing.json. A communicator of 0 is
 * the world. Where MPI has not been started, as with a serial stand-in for it, they cover this
 * process. */
EXPORT int stint_summarise_climate(stint_comm comm, struct target target,
                                   struct climate_style style);

/* For libgptlf. Safe while MPI cannot be called, when the result is only fit to be refused. */
EXPORT stint_comm stint_communicator_from_fortran(int handle);

#endif
