/* Fortran's MPI_IN_PLACE and ignore values are variables, which MPI knows by their addresses. */
#include "mpi/wrappers/arguments.h"

#ifdef OPEN_MPI

/* One variable serves all three bindings. */
extern WEAK int mpi_fortran_in_place_, mpi_fortran_in_place, mpi_fortran_in_place__;

bool stint_is_fortran_in_place(const void *buffer)
{
    return buffer && (buffer == &mpi_fortran_in_place_ || buffer == &mpi_fortran_in_place ||
                      buffer == &mpi_fortran_in_place__);
}

bool stint_is_fortran_ignore(const void *statuses)
{
    return statuses == MPI_F_STATUS_IGNORE || statuses == MPI_F_STATUSES_IGNORE;
}

#else

/* MPICH and its descendants. Their mpi_f08 hands buffers to the C binding, already converted. */
extern WEAK void *MPIR_F_MPI_IN_PLACE;
WEAK void mpirinitf_(void);

bool stint_is_fortran_in_place(const void *buffer)
{
    return &MPIR_F_MPI_IN_PLACE && buffer == MPIR_F_MPI_IN_PLACE;
}

bool stint_is_fortran_ignore(const void *statuses)
{
    /* Where C started MPI, the addresses are unknown until the first call from Fortran. */
    if (!MPI_F_STATUS_IGNORE && mpirinitf_)
        mpirinitf_();
#if MPI_VERSION >= 4
    if (statuses == MPI_F08_STATUS_IGNORE || statuses == MPI_F08_STATUSES_IGNORE)
        return true;
#endif
    return statuses == MPI_F_STATUS_IGNORE || statuses == MPI_F_STATUSES_IGNORE;
}

#endif
