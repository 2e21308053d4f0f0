// An error handler, and an attribute's callback, that throw through a wrapped call.
#define OMPI_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#include <mpi.h>

#include <cstdio>

static void throw_code(MPI_Comm *, int *code, ...)
{
    throw *code;
}

static int throw_on_copy(MPI_Comm, int, void *, void *, void *, int *)
{
    throw 1;
}

int main()
{
    MPI_Errhandler handler;
    MPI_Comm comm;
    int key = 0;
    MPI_Init(nullptr, nullptr);
    MPI_Comm_create_errhandler(throw_code, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    try {
        MPI_Send(&key, 1, MPI_INT, 99, 0, MPI_COMM_WORLD);
    } catch (int) {
        std::puts("caught the handler's");
    }
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Comm_create_keyval(throw_on_copy, MPI_COMM_NULL_DELETE_FN, &key, nullptr);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, nullptr);
    try {
        MPI_Comm_dup(MPI_COMM_SELF, &comm);
    } catch (int) {
        std::puts("caught the callback's");
    }
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}
