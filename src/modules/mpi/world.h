/* Finding the program's MPI, and its family. A process has at most one MPI that Stint serves. */
#ifndef STINT_MODULES_MPI_WORLD_H
#define STINT_MODULES_MPI_WORLD_H

#include "modules/mpi/family.h"
#include "modules/mpi/loaded.h"

/* Null unless the program was linked with an MPI that Stint can serve, or one has been found since.
 * It takes no lock. */
const struct mpi_family *stint_mpi(void);

/* Serves the MPI that defines `comm_rank`, its PMPI_Comm_rank, if it can. Returns its family, or
 * null with the reason. */
EXPORT const struct mpi_family *stint_mpi_adopt(const void *comm_rank, const char **reason);

/* As the program's own libraries would find it: in the program first, and then from this file on.
 */
EXPORT void *stint_mpi_symbol(const char *name, const void *loaded_file);

/* Why MPI cannot be called now, or null if it can. It looks for an MPI that was loaded late. */
const char *stint_mpi_obstacle(void);

/* Whether the program has no MPI, or has not started it. */
bool stint_mpi_is_absent(void);

#endif
