/* These references are strong, so that the linker keeps MPI's Fortran libraries. */
#define STINT_NEEDS_BINDINGS
#include "mpi/job.h"
#include "mpi/wrappers/fortran.h"
#include "mpi/wrappers/lifetime.h"

static void init(void (*real)(MPI_Fint *), MPI_Fint *ierror)
{
    MPI_Fint result = MPI_SUCCESS;
    const bool is_outermost = stint_before_init();
    real(&result);
    stint_after_init(is_outermost, result);
    if (ierror)
        *ierror = result;
}

static void init_thread(void (*real)(void *, void *, MPI_Fint *), void *required, void *provided,
                        MPI_Fint *ierror)
{
    MPI_Fint result = MPI_SUCCESS;
    const bool is_outermost = stint_before_init();
    real(required, provided, &result);
    stint_after_init(is_outermost, result);
    if (ierror)
        *ierror = result;
}

FORTRAN_WRAPPER_OLD(init, INIT, (MPI_Fint * ierror))
{
    init(real_init, ierror);
}

FORTRAN_WRAPPER_F08(init_f08, REAL, (MPI_Fint * ierror))
{
    init(real_init_f08, ierror);
}

FORTRAN_WRAPPER_OLD(init_thread, INIT_THREAD, (void *required, void *provided, MPI_Fint *ierror))
{
    init_thread(real_init_thread, required, provided, ierror);
}

FORTRAN_WRAPPER_F08(init_thread_f08, REAL, (void *required, void *provided, MPI_Fint *ierror))
{
    init_thread(real_init_thread_f08, required, provided, ierror);
}

FORTRAN_WRAPPER_OLD(finalize, FINALIZE, (MPI_Fint * ierror))
{
    stint_before_finalize();
    real_finalize(ierror);
}

FORTRAN_WRAPPER_F08(finalize_f08, REAL, (MPI_Fint * ierror))
{
    stint_before_finalize();
    real_finalize_f08(ierror);
}

FORTRAN_WRAPPER_OLD(abort, ABORT, (void *comm, const MPI_Fint *code, MPI_Fint *ierror))
{
    stint_job_abort(*code);
    real_abort(comm, code, ierror);
}

FORTRAN_WRAPPER_F08(abort_f08, REAL, (void *comm, const MPI_Fint *code, MPI_Fint *ierror))
{
    stint_job_abort(*code);
    real_abort_f08(comm, code, ierror);
}

FORTRAN_WRAPPER_OLD(pcontrol, PCONTROL, (const MPI_Fint *level, MPI_Fint *ierror))
{
    stint_control(*level);
    real_pcontrol(level, ierror);
}

FORTRAN_WRAPPER_F08(pcontrol_f08, REAL, (const MPI_Fint *level, MPI_Fint *ierror))
{
    stint_control(*level);
    real_pcontrol_f08(level, ierror);
}
