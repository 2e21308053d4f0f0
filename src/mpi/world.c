/* Whether the program's MPI is there, running, and of the kind that the library was built for. */
#include "core/world.h"

#include <stddef.h>

#include "core/compiler.h"

#define STINT_ALWAYS_LINKED
#include "mpi/symbols.h"

#ifdef OPEN_MPI
#define BUILT_FOR_OPEN_MPI true
#else
#define BUILT_FOR_OPEN_MPI false
extern WEAK char ompi_mpi_comm_world;
#endif

extern WEAK char simgrid_entry __asm__("smpi_main");

bool stint_built_with_mpi(void)
{
    return true;
}

const char *stint_mpi_obstacle(void)
{
    if (!PMPI_Initialized || !PMPI_Finalized || !PMPI_Comm_rank)
        return "the program is not linked with MPI";
    /* Handles are pointers in one family and integers in the other: mixing them would crash. */
    if ((&ompi_mpi_comm_world != NULL) != BUILT_FOR_OPEN_MPI)
        return BUILT_FOR_OPEN_MPI
                   ? "the library was built for Open MPI, and the program uses another MPI"
                   : "the program uses Open MPI, and the library was built for another MPI";
    int has_begun = 0;
    int has_ended = 0;
    PMPI_Initialized(&has_begun);
    PMPI_Finalized(&has_ended);
    if (has_ended)
        return "MPI has been finalised";
    return has_begun ? NULL : "MPI is not initialised";
}

bool stint_mpi_is_absent(void)
{
    int has_begun = 0;
    return !PMPI_Initialized || PMPI_Initialized(&has_begun) != MPI_SUCCESS || !has_begun;
}

int stint_world_rank(void)
{
    static int known_rank = -1;
    int rank = LOAD(known_rank);
    if (rank < 0 && !stint_mpi_obstacle() && PMPI_Comm_rank(MPI_COMM_WORLD, &rank) == MPI_SUCCESS)
        STORE(known_rank, rank);
    return rank;
}

bool stint_world_time(double *seconds)
{
    if (!PMPI_Wtime || stint_mpi_obstacle())
        return false;
    *seconds = PMPI_Wtime();
    return true;
}

int stint_world_size(void)
{
    int size = 0;
    return !stint_mpi_obstacle() && PMPI_Comm_size(MPI_COMM_WORLD, &size) == MPI_SUCCESS ? size : 0;
}

bool stint_world_is_simulated(void)
{
    return &simgrid_entry != NULL;
}
