/* Plays Open MPI 6's Fortran bindings over an earlier Open MPI if BINDING is defined, and otherwise
 * a program that calls them. Their buffers come as descriptors, and they go straight to PMPI_. */
#include <mpi.h>
#include <stddef.h>

struct descriptor {
    void *address;
    size_t element_bytes;
};

extern int mpi_fortran_in_place_;

typedef void allgather(const struct descriptor *sent, const MPI_Fint *count, const MPI_Fint *type,
                       const struct descriptor *received, const MPI_Fint *each,
                       const MPI_Fint *each_type, const MPI_Fint *comm, MPI_Fint *ierror);
allgather mpi_allgather_f08ts_, mpi_allgather_fts_, pmpi_allgather_f08ts_;

#ifdef BINDING

void pmpi_allgather_f08ts_(const struct descriptor *sent, const MPI_Fint *count,
                           const MPI_Fint *type, const struct descriptor *received,
                           const MPI_Fint *each, const MPI_Fint *each_type, const MPI_Fint *comm,
                           MPI_Fint *ierror)
{
    *ierror = PMPI_Allgather(sent->address == &mpi_fortran_in_place_ ? MPI_IN_PLACE : sent->address,
                             *count, PMPI_Type_f2c(*type), received->address, *each,
                             PMPI_Type_f2c(*each_type), PMPI_Comm_f2c(*comm));
}

allgather mpi_allgather_f08ts_ __attribute__((alias("pmpi_allgather_f08ts_")));
allgather mpi_allgather_fts_ __attribute__((alias("pmpi_allgather_f08ts_")));

#else

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int own[3] = {1, 2, 3}, all[6] = {0};
    const struct descriptor sent = {own, sizeof(int)}, received = {all, sizeof(int)};
    const struct descriptor in_place = {&mpi_fortran_in_place_, sizeof(int)};
    const MPI_Fint none = 0, three = 3, type = MPI_Type_c2f(MPI_INT);
    const MPI_Fint comm = MPI_Comm_c2f(MPI_COMM_WORLD);
    MPI_Fint ierror = -1;
    mpi_allgather_fts_(&sent, &three, &type, &received, &three, &type, &comm, &ierror);
    mpi_allgather_f08ts_(&in_place, &none, &type, &received, &three, &type, &comm, &ierror);
    MPI_Finalize();
    return ierror != MPI_SUCCESS || all[5] != 3;
}

#endif
