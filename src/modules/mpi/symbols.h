/* mpi.h, for code that is compiled once for each family of MPIs.
 *
 * Only the static wrappers refer to MPI's symbols in the usual way. Everything else goes through
 * LATE, so that no shared library of Stint's brings an MPI into a process. */
#pragma once

#pragma GCC visibility push(default)
#include <mpi.h>
#include <stdbool.h>
#include <stddef.h>
#pragma GCC visibility pop

#include "modules/mpi/late.h"

#ifdef STINT_LINKS_MPI

#undef LATE
#undef LATE_AS
#define LATE(symbol) (symbol)
#define LATE_AS(symbol, name) (symbol)

#else

#ifdef OPEN_MPI
/* Open MPI's predefined handles are the addresses of variables. */
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)(void *)&LATE(global))
#define OMPI_C_MPI_COMM_NULL_COPY_FN LATE(OMPI_C_MPI_COMM_NULL_COPY_FN)
#endif

/* In the MPICH family these are macros. */
#ifndef PMPI_Comm_f2c
#define PMPI_Comm_c2f LATE(PMPI_Comm_c2f)
#define PMPI_Comm_f2c LATE(PMPI_Comm_f2c)
#define PMPI_Errhandler_c2f LATE(PMPI_Errhandler_c2f)
#define PMPI_Errhandler_f2c LATE(PMPI_Errhandler_f2c)
#define PMPI_Op_f2c LATE(PMPI_Op_f2c)
#define PMPI_Request_c2f LATE(PMPI_Request_c2f)
#define PMPI_Request_f2c LATE(PMPI_Request_f2c)
#define PMPI_Type_f2c LATE(PMPI_Type_f2c)
#define PMPI_Win_f2c LATE(PMPI_Win_f2c)
#endif

#define PMPI_Allreduce LATE(PMPI_Allreduce)
#define PMPI_Barrier LATE(PMPI_Barrier)
#define PMPI_Bcast LATE(PMPI_Bcast)
#define PMPI_Cart_shift LATE(PMPI_Cart_shift)
#define PMPI_Cartdim_get LATE(PMPI_Cartdim_get)
#define PMPI_Comm_call_errhandler LATE(PMPI_Comm_call_errhandler)
#define PMPI_Comm_create LATE(PMPI_Comm_create)
#define PMPI_Comm_create_errhandler LATE(PMPI_Comm_create_errhandler)
#define PMPI_Comm_create_keyval LATE(PMPI_Comm_create_keyval)
#define PMPI_Comm_free LATE(PMPI_Comm_free)
#define PMPI_Comm_get_attr LATE(PMPI_Comm_get_attr)
#define PMPI_Comm_get_errhandler LATE(PMPI_Comm_get_errhandler)
#define PMPI_Comm_get_name LATE(PMPI_Comm_get_name)
#define PMPI_Comm_get_parent LATE(PMPI_Comm_get_parent)
#define PMPI_Comm_group LATE(PMPI_Comm_group)
#define PMPI_Comm_rank LATE(PMPI_Comm_rank)
#define PMPI_Comm_remote_group LATE(PMPI_Comm_remote_group)
#define PMPI_Comm_remote_size LATE(PMPI_Comm_remote_size)
#define PMPI_Comm_set_attr LATE(PMPI_Comm_set_attr)
#define PMPI_Comm_set_errhandler LATE(PMPI_Comm_set_errhandler)
#define PMPI_Comm_size LATE(PMPI_Comm_size)
#define PMPI_Comm_split LATE(PMPI_Comm_split)
#define PMPI_Comm_test_inter LATE(PMPI_Comm_test_inter)
#define PMPI_Dist_graph_neighbors_count LATE(PMPI_Dist_graph_neighbors_count)
#define PMPI_Errhandler_free LATE(PMPI_Errhandler_free)
#define PMPI_Error_class LATE(PMPI_Error_class)
#define PMPI_File_create_errhandler LATE(PMPI_File_create_errhandler)
#define PMPI_File_f2c LATE(PMPI_File_f2c)
#define PMPI_File_get_errhandler LATE(PMPI_File_get_errhandler)
#define PMPI_File_set_errhandler LATE(PMPI_File_set_errhandler)
#define PMPI_Finalized LATE(PMPI_Finalized)
#define PMPI_Get_elements_x LATE(PMPI_Get_elements_x)
#define PMPI_Get_library_version LATE(PMPI_Get_library_version)
#define PMPI_Graph_neighbors_count LATE(PMPI_Graph_neighbors_count)
#define PMPI_Group_difference LATE(PMPI_Group_difference)
#define PMPI_Group_free LATE(PMPI_Group_free)
#define PMPI_Group_size LATE(PMPI_Group_size)
#define PMPI_Group_translate_ranks LATE(PMPI_Group_translate_ranks)
#define PMPI_Ibarrier LATE(PMPI_Ibarrier)
#define PMPI_Imrecv LATE(PMPI_Imrecv)
#define PMPI_Initialized LATE(PMPI_Initialized)
#define PMPI_Intercomm_merge LATE(PMPI_Intercomm_merge)
#define PMPI_Iprobe LATE(PMPI_Iprobe)
#define PMPI_Irecv LATE(PMPI_Irecv)
#define PMPI_Is_thread_main LATE(PMPI_Is_thread_main)
#define PMPI_Isend LATE(PMPI_Isend)
#define PMPI_Probe LATE(PMPI_Probe)
#define PMPI_Query_thread LATE(PMPI_Query_thread)
#define PMPI_Recv LATE(PMPI_Recv)
#define PMPI_Request_free LATE(PMPI_Request_free)
#define PMPI_Send LATE(PMPI_Send)
#define PMPI_Status_f2c LATE(PMPI_Status_f2c)
#define PMPI_Test LATE(PMPI_Test)
#define PMPI_Test_cancelled LATE(PMPI_Test_cancelled)
#define PMPI_Topo_test LATE(PMPI_Topo_test)
#define PMPI_Type_size_x LATE(PMPI_Type_size_x)
#define PMPI_Wait LATE(PMPI_Wait)
#define PMPI_Win_create_errhandler LATE(PMPI_Win_create_errhandler)
#define PMPI_Win_get_errhandler LATE(PMPI_Win_get_errhandler)
#define PMPI_Win_set_errhandler LATE(PMPI_Win_set_errhandler)
#define PMPI_Wtime LATE(PMPI_Wtime)

#endif

// NOLINTNEXTLINE(readability-redundant-declaration): LATE declares it again.
extern WEAK void I_MPI_Check_image_status(void);

/* Intel's MPI has MPICH's binary interface, and is known by a function that only it has. */
static inline bool stint_is_intel_mpi(void)
{
    void (*const marker)(void) = LATE(I_MPI_Check_image_status);
    return marker != NULL;
}
