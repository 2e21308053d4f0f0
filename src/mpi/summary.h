/* The reports that cover a communicator. */
#ifndef STINT_MPI_SUMMARY_H
#define STINT_MPI_SUMMARY_H

#include "api/climate.h"
#include "api/print.h"
#include "mpi/symbols.h"

/* Raises the error for `action` unless MPI can be called on this communicator. */
int stint_require_communicator(const char *action, MPI_Comm comm);

/* Collective. Makes a communicator over the same processes, in which our messages cannot meet the
 * program's. Not a duplicate: that would run the program's attribute callbacks. */
bool stint_open_private(MPI_Comm comm, MPI_Comm *private_comm);

/* Collective. Rank 0 writes the targets that are not null. Returns -1 on all ranks if that failed,
 * and on a rank that could not contribute; else 0. */
int stint_summarise(MPI_Comm comm, const struct target *text, const struct target *json);

/* MPI_Barrier, as the program would call it. Returns 0, or -1 after an error. */
EXPORT int stint_wait_at_barrier(MPI_Comm comm);

/* For libgptl_e3sm: the same for the dialect's statistics, and timing.json. A communicator of 0 is
 * the world. Where MPI has not been started, as with a serial stand-in for it, they cover this
 * process. */
EXPORT int stint_summarise_climate(MPI_Comm comm, struct target target, struct climate_style style);

/* For libgptlf. Safe while MPI cannot be called, when the result is only fit to be refused. */
EXPORT MPI_Comm stint_communicator_from_fortran(MPI_Fint handle);

#endif
