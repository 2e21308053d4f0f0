/* Finds the program's MPI, and its family. A process has at most one MPI that Stint serves. */
#ifndef STINT_MODULES_MPI_WORLD_H
#define STINT_MODULES_MPI_WORLD_H

#include <stdbool.h>

#include "modules/mpi/family.h"
#include "modules/mpi/loaded.h"

/* Returns the family of the MPI that the program was linked with, or that has been found since.
 * Returns null if there is none that Stint can serve. It takes no lock. */
const struct mpi_family *stint_mpi(void);

/* Serves the MPI that defines `comm_rank`, its PMPI_Comm_rank, if it can. Returns its family, or
 * null with the reason. */
EXPORT const struct mpi_family *stint_mpi_adopt(const void *comm_rank, const char **reason);

/* Finds a symbol as the program's own libraries would: in the program first, and then in this file
 * and the libraries that it needs. */
EXPORT void *stint_mpi_symbol(const char *name, const void *loaded_file);

/* Returns why MPI cannot be called now, or null if it can. It looks for an MPI that was loaded
 * late. */
const char *stint_mpi_obstacle(void);

/* Returns whether the program has no MPI, or has not started it. */
bool stint_mpi_is_absent(void);

/* A muster finds out, with no collective call, whether all ranks want a feature that needs them
 * all.
 *
 * Some program of the job may lack the wrappers, so Stint has no communicator of its own before the
 * end, and a collective call on the world could meet one of the program's. */

enum purpose { MUSTER_FOR_SYNC, MUSTER_FOR_TRACE, PURPOSES };

/* Returns true on all ranks if all call it within ten seconds of each other, and otherwise false on
 * all that call it. Call it at most once for each purpose. */
EXPORT bool stint_muster(enum purpose purpose);

/* Receives any message that a failed muster has left behind. Call it at the end of the job. */
void stint_muster_clear(void);

#endif
