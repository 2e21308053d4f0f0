/* The functions of base/world.h for a build without MPI. */
#include "base/world.h"

#include <stddef.h>

bool stint_built_with_mpi(void)
{
    return false;
}

int stint_world_rank(void)
{
    return -1;
}

bool stint_world_time(double *seconds)
{
    *seconds = 0;
    return false;
}

int stint_world_size(void)
{
    return 0;
}

bool stint_world_is_simulated(void)
{
    return false;
}

const char *stint_world_library(void)
{
    return NULL;
}
