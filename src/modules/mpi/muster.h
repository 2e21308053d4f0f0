/* Finding out whether all ranks want a feature that needs them all, with no collective call.
 *
 * Some program of the job may lack the wrappers, so Stint has no communicator of its own before the
 * end, and a collective call on the world could meet one of the program's. */
#ifndef STINT_MODULES_MPI_MUSTER_H
#define STINT_MODULES_MPI_MUSTER_H

#include <stdbool.h>

enum purpose { MUSTER_FOR_SYNC, MUSTER_FOR_TRACE, PURPOSES };

/* At most once for each purpose. True on all ranks if all call it within ten seconds of each other,
 * and otherwise false on all that call it. */
bool stint_muster(enum purpose purpose);

/* At the end of the job: takes any message that a muster which failed has left behind. */
void stint_muster_clear(void);

#endif
