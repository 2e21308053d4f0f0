/* The Fortran wrappers that are written by hand, and what the generated ones need. */
#include "modules/mpi/wrappers/fortran.h"

#include <dlfcn.h>

#include "modules/mpi/job.h"

/* These are the Fortran forms of the calls in lifetime.c. */

static void init(void (*real)(MPI_Fint *), MPI_Fint *ierror)
{
    MPI_Fint result = MPI_SUCCESS;
    const struct init_call call = stint_before_init(&stint_init_function);
    real(&result);
    stint_after_init(call, result);
    if (ierror)
        *ierror = result;
}

static void init_thread(void (*real)(void *, void *, MPI_Fint *), void *required, void *provided,
                        MPI_Fint *ierror)
{
    MPI_Fint result = MPI_SUCCESS;
    const struct init_call call = stint_before_init(&stint_init_thread_function);
    real(required, provided, &result);
    stint_after_init(call, result);
    if (ierror)
        *ierror = result;
}

FORTRAN_WRAPPER_OLD(init, INIT, (MPI_Fint * ierror))
{
    init(NEXT_FORTRAN(init), ierror);
}

FORTRAN_WRAPPER_F08(init_f08, EXPORT, (MPI_Fint * ierror))
{
    init(NEXT_FORTRAN(init_f08), ierror);
}

FORTRAN_WRAPPER_OLD(init_thread, INIT_THREAD, (void *required, void *provided, MPI_Fint *ierror))
{
    init_thread(NEXT_FORTRAN(init_thread), required, provided, ierror);
}

FORTRAN_WRAPPER_F08(init_thread_f08, EXPORT, (void *required, void *provided, MPI_Fint *ierror))
{
    init_thread(NEXT_FORTRAN(init_thread_f08), required, provided, ierror);
}

FORTRAN_WRAPPER_OLD(finalize, FINALIZE, (MPI_Fint * ierror))
{
    stint_before_finalize(stint_origin());
    NEXT_FORTRAN(finalize)(ierror);
}

FORTRAN_WRAPPER_F08(finalize_f08, EXPORT, (MPI_Fint * ierror))
{
    stint_before_finalize(stint_origin());
    NEXT_FORTRAN(finalize_f08)(ierror);
}

FORTRAN_WRAPPER_OLD(abort, ABORT, (void *comm, const MPI_Fint *code, MPI_Fint *ierror))
{
    stint_job_cut_short(FATE_MPI_ABORT, *code);
    NEXT_FORTRAN(abort)(comm, code, ierror);
}

FORTRAN_WRAPPER_F08(abort_f08, EXPORT, (void *comm, const MPI_Fint *code, MPI_Fint *ierror))
{
    stint_job_cut_short(FATE_MPI_ABORT, *code);
    NEXT_FORTRAN(abort_f08)(comm, code, ierror);
}

FORTRAN_WRAPPER_OLD(pcontrol, PCONTROL, (const MPI_Fint *level, MPI_Fint *ierror))
{
    stint_set_detour(DETOUR_PAUSED, *level == 0);
    NEXT_FORTRAN(pcontrol)(level, ierror);
}

FORTRAN_WRAPPER_F08(pcontrol_f08, EXPORT, (const MPI_Fint *level, MPI_Fint *ierror))
{
    stint_set_detour(DETOUR_PAUSED, *level == 0);
    NEXT_FORTRAN(pcontrol_f08)(level, ierror);
}

/* The rest of this file works around faults in released mpi_f08 bindings. */

void *stint_entry_or(void *profiling_entry, const char *symbol)
{
    return LIKELY(profiling_entry) ? profiling_entry : dlsym(RTLD_NEXT, symbol);
}

#ifdef OPEN_MPI

int stint_f08_index_base(void)
{
    return 1;
}

#else

EXPORT void pmpir_waitany_f08_(void *count, void *requests, void *index, void *status,
                               MPI_Fint *ierror);

/* This finds the base by a trial call. It needs no communicator, so it works in a program that has
 * only MPI sessions. */
int stint_f08_index_base(void)
{
    static int known = -1;
    if (LOAD(known) < 0) {
        static const struct mpi_function function = {"MPI_Waitany", 0};
        MPI_Message message = MPI_MESSAGE_NO_PROC;
        MPI_Request request;
        MPI_Status status;
        MPI_Fint one = 1;
        MPI_Fint index = 1;
        MPI_Fint ierror = 0;
        PMPI_Imrecv(NULL, 0, MPI_BYTE, &message, &request);
        MPI_Fint handle = PMPI_Request_c2f(request);
        stint_go_inside_mpi(&function);
        LATE(pmpir_waitany_f08_)(&one, &handle, &index, &status, &ierror);
        stint_wrap_end(&function, NULL);
        STORE(known, index == 0 ? 0 : 1);
    }
    return LOAD(known);
}

#endif
