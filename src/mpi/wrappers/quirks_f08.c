/* Coping with faults in released mpi_f08 bindings. */
#include <dlfcn.h>

#include "mpi/wrappers/fortran.h"

stint_entry stint_hidden_entry(const char *symbol)
{
    return (stint_entry)dlsym(RTLD_NEXT, symbol);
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
