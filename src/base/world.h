/* The little that the core needs to know of MPI. src/modules/mpi provides it, with MPI or without.
 */
#ifndef STINT_BASE_WORLD_H
#define STINT_BASE_WORLD_H

#include <stdbool.h>

bool stint_built_with_mpi(void);
/* This process's rank in the world; -1 if MPI has not been seen running. */
int stint_world_rank(void);
/* The number of ranks; 0 while MPI is not running. */
int stint_world_size(void);
/* Whether all ranks are one process, as under SimGrid. */
bool stint_world_is_simulated(void);
/* The name and version of the program's MPI; null if it has not been started. */
const char *stint_world_library(void);

/* MPI's clock; false while MPI is not running. */
bool stint_world_time(double *seconds);

#endif
