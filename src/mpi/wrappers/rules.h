/* All that the generated wrappers use. */
#ifndef STINT_WRAPPERS_RULES_H
#define STINT_WRAPPERS_RULES_H

#include "mpi/wrappers/completion.h"
#include "mpi/wrappers/device.h"
#include "mpi/wrappers/errors.h"
#include "mpi/wrappers/sync.h"

/* A static link takes an object only if the program names something in it, and a Fortran program
 * names no C wrapper, though MPI may lead it there. Referring to this brings them in. */
extern HIDDEN const char stint_c_wrappers;

#endif
