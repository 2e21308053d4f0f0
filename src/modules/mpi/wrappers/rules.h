/* All that the generated wrappers use. */
#ifndef STINT_MODULES_MPI_WRAPPERS_RULES_H
#define STINT_MODULES_MPI_WRAPPERS_RULES_H

#include "modules/mpi/wrappers/completion.h"
#include "modules/mpi/wrappers/device.h"
#include "modules/mpi/wrappers/errors.h"
#include "modules/mpi/wrappers/sync.h"

/* A static link takes an object only if the program names something in it, and a Fortran program
 * names no C wrapper, though MPI may lead it there. Referring to this brings them in. */
extern HIDDEN const char stint_c_wrappers;

#endif
