/* This is the little that the core needs to know of MPI. src/modules/mpi provides it, with MPI or
 * without. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool stint_built_with_mpi(void);
/* Returns this process's rank in the world, or -1 if MPI has not been seen running. */
int stint_world_rank(void);
/* Returns the number of ranks, or 0 while MPI is not running. */
int stint_world_size(void);
/* Tells whether all ranks are one process, as under SimGrid. */
bool stint_world_is_simulated(void);
/* Returns the name and version of the program's MPI, or null if it has not been started. */
const char *stint_world_library(void);

/* Reads MPI's clock. Returns false while MPI is not running. */
bool stint_world_time(double *seconds);

/* A channel carries Stint's own messages between the ranks of the world, at the end of the job. Its
 * functions block, and return false after an error. */
struct channel {
    int rank, size;
    bool (*send)(int to, const void *bytes, size_t size);
    bool (*receive)(int from, void *bytes, size_t size);
};
