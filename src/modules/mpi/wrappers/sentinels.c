/* Recognises Fortran's MPI_IN_PLACE and ignored statuses. They are variables, which MPI knows by
 * their addresses. */
#include "modules/mpi/wrappers/arguments.h"

#ifdef OPEN_MPI

/* One variable serves all three bindings. */
extern WEAK int mpi_fortran_in_place_, mpi_fortran_in_place, mpi_fortran_in_place__;

bool stint_is_fortran_in_place(const void *buffer)
{
    return buffer &&
           (buffer == &LATE(mpi_fortran_in_place_) || buffer == &LATE(mpi_fortran_in_place) ||
            buffer == &LATE(mpi_fortran_in_place__));
}

bool stint_is_fortran_ignore(const void *statuses)
{
    return statuses == LATE(MPI_F_STATUS_IGNORE) || statuses == LATE(MPI_F_STATUSES_IGNORE);
}

#else

/* This branch is for MPICH and its descendants. Their mpi_f08 hands buffers to the C binding,
 * already converted. */
extern WEAK void *MPIR_F_MPI_IN_PLACE;
WEAK void mpirinitf_(void);

/* The header of one release need not declare what the library of another has. */
extern WEAK void *f08_status_ignore __asm__("MPI_F08_STATUS_IGNORE");
extern WEAK void *f08_statuses_ignore __asm__("MPI_F08_STATUSES_IGNORE");

static bool holds(void *const *variable, const void *address)
{
    return variable && *variable == address;
}

bool stint_is_fortran_in_place(const void *buffer)
{
    return holds(&LATE(MPIR_F_MPI_IN_PLACE), buffer);
}

bool stint_is_fortran_ignore(const void *statuses)
{
    /* Where C started MPI, the addresses are unknown until the first call from Fortran. */
    void (*learn_addresses)(void) = LATE(mpirinitf_);
    if (!LATE(MPI_F_STATUS_IGNORE) && learn_addresses)
        learn_addresses();
    return statuses == LATE(MPI_F_STATUS_IGNORE) || statuses == LATE(MPI_F_STATUSES_IGNORE) ||
           holds(&LATE_AS(f08_status_ignore, "MPI_F08_STATUS_IGNORE"), statuses) ||
           holds(&LATE_AS(f08_statuses_ignore, "MPI_F08_STATUSES_IGNORE"), statuses);
}

#endif
