/* Strong references to what family.c calls, so that a static MPI supplies it to the static library.
 * Only a program that asks for a summary, or has the wrappers, links this file. */
#include "modules/mpi/family.h"

#define STINT_LINKS_MPI
#include "modules/mpi/symbols.h"

const void *const stint_static_mpi[] = {
#ifndef PIC
    MPI_Barrier,
    PMPI_Allreduce,
    PMPI_Bcast,
    PMPI_Comm_create,
    PMPI_Comm_free,
    PMPI_Comm_get_attr,
    PMPI_Comm_get_parent,
    PMPI_Comm_group,
    PMPI_Comm_rank,
    PMPI_Comm_set_errhandler,
    PMPI_Comm_size,
    PMPI_Comm_test_inter,
    PMPI_Finalized,
    PMPI_Get_library_version,
    PMPI_Group_free,
    PMPI_Ibarrier,
    PMPI_Initialized,
    PMPI_Intercomm_merge,
    PMPI_Iprobe,
    PMPI_Recv,
    PMPI_Send,
    PMPI_Test,
    PMPI_Wtime,
#ifndef PMPI_Comm_f2c
    PMPI_Comm_f2c,
#endif
#ifdef MPICH
    MPIR_Dup_fn,
#endif
#endif
    NULL};
