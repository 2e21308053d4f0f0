/* The umbrella: a region that the library itself holds open over the program's, as it does from
 * MPI_Init to MPI_Finalize. The program does not know of it, so it takes no level of the depth
 * limit, causes no message, and opens again after a reset. */
#ifndef STINT_CORE_UMBRELLA_H
#define STINT_CORE_UMBRELLA_H

#include "core/thread.h"

void stint_umbrella_open(struct thread *self, const struct name *name);
void stint_umbrella_reopen(struct thread *self);
/* Leaves it on if a region of the program is open inside it. */
void stint_umbrella_close(struct thread *self);

#endif
