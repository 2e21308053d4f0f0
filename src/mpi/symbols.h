/* MPI, without a dependency on its library.
 *
 * The shared library refers to MPI weakly, so a serial program loads none, and a parallel one
 * lends its own. In the static library only the members that a program calls are linked; those
 * refer to MPI strongly, since a weak reference takes nothing out of a static MPI. */
#ifndef STINT_MPI_SYMBOLS_H
#define STINT_MPI_SYMBOLS_H

#pragma GCC visibility push(default)
#include <mpi.h>
#include <stdbool.h>
#pragma GCC visibility pop

#if (defined(PIC) && !defined(STINT_WRAPPERS)) || defined(STINT_ALWAYS_LINKED)
#pragma weak MPI_Barrier
#pragma weak PMPI_Allreduce
#pragma weak PMPI_Bcast
#pragma weak PMPI_Comm_create
#pragma weak PMPI_Comm_free
#pragma weak PMPI_Comm_get_parent
#pragma weak PMPI_Comm_group
#pragma weak PMPI_Comm_rank
#pragma weak PMPI_Comm_set_errhandler
#pragma weak PMPI_Comm_size
#pragma weak PMPI_Comm_test_inter
#pragma weak PMPI_Finalized
#pragma weak PMPI_Group_free
#pragma weak PMPI_Initialized
#pragma weak PMPI_Intercomm_merge
#pragma weak PMPI_Recv
#pragma weak PMPI_Send
#pragma weak PMPI_Wtime
#ifndef PMPI_Comm_f2c
#pragma weak PMPI_Comm_f2c
#endif
#ifdef OPEN_MPI
/* Its predefined handles are the addresses of these. */
#pragma weak ompi_mpi_byte
#pragma weak ompi_mpi_comm_null
#pragma weak ompi_mpi_comm_world
#pragma weak ompi_mpi_errors_return
#pragma weak ompi_mpi_op_bor
#endif
#endif

/* Why MPI cannot be called now, or null if it can. */
const char *stint_mpi_obstacle(void);

/* Whether the program has none, or has not started it. */
bool stint_mpi_is_absent(void);

#endif
