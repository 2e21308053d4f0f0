/* These references are strong, so that the linker keeps MPI's Fortran libraries. */
#define STINT_NEEDS_BINDINGS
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

FORTRAN_WRAPPER_F08(init_f08, INIT_F08, (MPI_Fint * ierror))
{
    init(real_init_f08, ierror);
}

FORTRAN_WRAPPER_OLD(init_thread, INIT_THREAD, (void *required, void *provided, MPI_Fint *ierror))
{
    init_thread(real_init_thread, required, provided, ierror);
}

FORTRAN_WRAPPER_F08(init_thread_f08, INIT_THREAD_F08,
                    (void *required, void *provided, MPI_Fint *ierror))
{
    init_thread(real_init_thread_f08, required, provided, ierror);
}

FORTRAN_WRAPPER_OLD(finalize, FINALIZE, (MPI_Fint * ierror))
{
    stint_before_finalize();
    real_finalize(ierror);
}

FORTRAN_WRAPPER_F08(finalize_f08, FINALIZE_F08, (MPI_Fint * ierror))
{
    stint_before_finalize();
    real_finalize_f08(ierror);
}

FORTRAN_WRAPPER_OLD(pcontrol, PCONTROL, (const MPI_Fint *level, MPI_Fint *ierror))
{
    stint_control(*level);
    real_pcontrol(level, ierror);
}

FORTRAN_WRAPPER_F08(pcontrol_f08, PCONTROL_F08, (const MPI_Fint *level, MPI_Fint *ierror))
{
    stint_control(*level);
    real_pcontrol_f08(level, ierror);
}

REAL void real_waitany_f08(void *count, void *requests, void *index, void *status,
                           MPI_Fint *ierror) __asm__(F08_PROFILING_PREFIX "waitany_f08_");

int stint_f08_index_base(void)
{
    static int known = -1;
    if (LOAD(known) < 0) {
        MPI_Request request;
        MPI_Status status;
        MPI_Fint one = 1;
        MPI_Fint index = 1;
        MPI_Fint ierror = 0;
        PMPI_Irecv(NULL, 0, MPI_BYTE, MPI_PROC_NULL, 0, MPI_COMM_SELF, &request);
        MPI_Fint handle = PMPI_Request_c2f(request);
        stint_is_inside_mpi = true;
        real_waitany_f08(&one, &handle, &index, &status, &ierror);
        stint_is_inside_mpi = false;
        STORE(known, index == 0 ? 0 : 1);
    }
    return LOAD(known);
}
