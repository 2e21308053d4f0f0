/* Coping with faults in released mpi_f08 bindings. */
#include <dlfcn.h>

#include "modules/mpi/wrappers/fortran.h"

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

/* The probe needs no communicator, so that it works in a program that has only sessions. */
int stint_f08_index_base(void)
{
    static int known = -1;
    if (LOAD(known) < 0) {
        static const struct call_site site = {"MPI_Waitany", 0};
        MPI_Message message = MPI_MESSAGE_NO_PROC;
        MPI_Request request;
        MPI_Status status;
        MPI_Fint one = 1;
        MPI_Fint index = 1;
        MPI_Fint ierror = 0;
        PMPI_Imrecv(NULL, 0, MPI_BYTE, &message, &request);
        MPI_Fint handle = PMPI_Request_c2f(request);
        stint_go_inside_mpi(&site);
        LATE(pmpir_waitany_f08_)(&one, &handle, &index, &status, &ierror);
        stint_wrap_end(&site, NULL, false);
        STORE(known, index == 0 ? 0 : 1);
    }
    return LOAD(known);
}

#endif
