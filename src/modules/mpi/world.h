/* Finding the program's MPI, and its family. A process has at most one MPI that Stint serves. */
#ifndef STINT_MODULES_MPI_WORLD_H
#define STINT_MODULES_MPI_WORLD_H

#include <stdbool.h>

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

/* Finding out whether all ranks want a feature that needs them all, with no collective call.
 *
 * Some program of the job may lack the wrappers, so Stint has no communicator of its own before the
 * end, and a collective call on the world could meet one of the program's. */

enum purpose { MUSTER_FOR_SYNC, MUSTER_FOR_TRACE, PURPOSES };

/* At most once for each purpose. True on all ranks if all call it within ten seconds of each other,
 * and otherwise false on all that call it. */
EXPORT bool stint_muster(enum purpose purpose);

/* At the end of the job: takes any message that a muster which failed has left behind. */
void stint_muster_clear(void);

#endif
