/* The table of family.h, for the MPI whose header this file is compiled against. */
#include "modules/mpi/family.h"

#include <stdio.h>

#include "modules/mpi/symbols.h"
#include "session/life.h"

#if defined(OPEN_MPI)
#define MARKER "ompi_mpi_comm_world"
#elif defined(MPICH)
/* MPICH's library for the MPI 5 ABI lacks this function. */
#define MARKER "MPIR_Dup_fn"
#else
#define MARKER "PMPI_Comm_rank"
#endif

#ifdef STINT_SECOND_MPI
#define FAMILY stint_second_mpi
#define WRAPPERS "libgptl_second_mpi.so"
#else
#define FAMILY stint_first_mpi
#define WRAPPERS "libgptl_first_mpi.so"
#endif

static MPI_Comm native(stint_comm comm)
{
    return (MPI_Comm)comm; // NOLINT(performance-no-int-to-ptr): it was a handle before.
}

static bool is_linked(void)
{
#if defined(OPEN_MPI)
    const bool has_marker = MPI_COMM_WORLD != NULL;
#elif defined(MPICH)
    const bool has_marker = &LATE(MPIR_Dup_fn) != NULL;
#else
    extern char ompi_mpi_comm_world;
    const bool has_marker = &LATE(ompi_mpi_comm_world) == NULL;
#endif
    return has_marker && PMPI_Initialized != NULL;
}

static enum mpi_state state(void)
{
    int has_begun = 0;
    int has_ended = 0;
    PMPI_Initialized(&has_begun);
    PMPI_Finalized(&has_ended);
    /* After its last Session, Intel's MPI still says that it runs, but ends the process at any
     * other question. So the report at exit does not ask. */
    if (has_ended ||
        (has_begun && LOAD(stint_session.stage) == PROCESS_FINISHED && stint_is_intel_mpi()))
        return MPI_HAS_ENDED;
    return has_begun ? MPI_IS_RUNNING : MPI_IS_NOT_BEGUN;
}

static void describe(char *text, size_t size)
{
    char version[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    PMPI_Get_library_version(version, &length);
    snprintf(text, size, "%.*s", (int)size - 1, version);
}

static double now(void)
{
    return PMPI_Wtime();
}

static bool is_spawned(void)
{
    MPI_Comm parent = MPI_COMM_NULL;
#ifndef SMPI_H /* SimGrid ends the job at this call. */
    PMPI_Comm_get_parent(&parent);
#endif
    return parent != MPI_COMM_NULL;
}

static stint_comm world(void)
{
    return (stint_comm)MPI_COMM_WORLD;
}

static stint_comm from_c(stint_comm comm)
{
    return native(comm) == MPI_COMM_NULL ? 0 : (stint_comm)native(comm);
}

static stint_comm from_fortran(int comm)
{
    return (stint_comm)PMPI_Comm_f2c(comm);
}

static int rank_in(stint_comm comm)
{
    int rank = 0;
    PMPI_Comm_rank(native(comm), &rank);
    return rank;
}

static int size_of(stint_comm comm)
{
    int size = 0;
    PMPI_Comm_size(native(comm), &size);
    return size;
}

/* This avoids MPI_Comm_dup, which would run the program's attribute callbacks. */
static stint_comm open_private(stint_comm comm)
{
    MPI_Comm made = MPI_COMM_NULL;
    int is_inter = 0;
    int result = PMPI_Comm_test_inter(native(comm), &is_inter);
    if (result == MPI_SUCCESS && is_inter) {
        result = PMPI_Intercomm_merge(native(comm), 0, &made);
    } else if (result == MPI_SUCCESS) {
        MPI_Group group;
        PMPI_Comm_group(native(comm), &group);
        result = PMPI_Comm_create(native(comm), group, &made);
        PMPI_Group_free(&group);
    }
    if (result != MPI_SUCCESS)
        return 0;
    PMPI_Comm_set_errhandler(made, MPI_ERRORS_RETURN);
    return (stint_comm)made;
}

static void close_private(stint_comm comm)
{
    MPI_Comm handle = native(comm);
    PMPI_Comm_free(&handle);
}

static int highest_tag(void)
{
    enum { LEAST_ALLOWED = 32767 };
    int *tag = NULL;
    int is_set = 0;
    PMPI_Comm_get_attr(MPI_COMM_WORLD, MPI_TAG_UB, &tag, &is_set);
    return is_set ? *tag : LEAST_ALLOWED;
}

static bool send_bytes(stint_comm comm, int to, int tag, const void *bytes, size_t size)
{
    return PMPI_Send(bytes, (int)size, MPI_BYTE, to, tag, native(comm)) == MPI_SUCCESS;
}

static bool receive_bytes(stint_comm comm, int from, int tag, void *bytes, size_t size)
{
    return PMPI_Recv(bytes, (int)size, MPI_BYTE, from, tag, native(comm), MPI_STATUS_IGNORE) ==
           MPI_SUCCESS;
}

static int next_sender(stint_comm comm, int tag)
{
    MPI_Status status;
    int is_waiting = 0;
    PMPI_Iprobe(MPI_ANY_SOURCE, tag, native(comm), &is_waiting, &status);
    return is_waiting ? status.MPI_SOURCE : -1;
}

static bool broadcast(stint_comm comm, void *bytes, size_t size)
{
    return PMPI_Bcast(bytes, (int)size, MPI_BYTE, 0, native(comm)) == MPI_SUCCESS;
}

static bool is_true_anywhere(stint_comm comm, bool is_true_here)
{
    const unsigned char own = is_true_here;
    unsigned char any = 0;
    PMPI_Allreduce(&own, &any, 1, MPI_BYTE, MPI_BOR, native(comm));
    return any;
}

static int wrapped_barrier(stint_comm comm)
{
    return LATE(MPI_Barrier)(native(comm));
}

static void polled_barrier(stint_comm comm, void (*meanwhile)(void))
{
    MPI_Request request;
    int have_come = 0;
    if (PMPI_Ibarrier(native(comm), &request) != MPI_SUCCESS)
        return;
    while (PMPI_Test(&request, &have_come, MPI_STATUS_IGNORE) == MPI_SUCCESS && !have_come)
        meanwhile();
}

const struct mpi_family FAMILY = {
    .marker = MARKER,
    .wrappers = WRAPPERS,
    .is_linked = is_linked,
    .state = state,
    .describe = describe,
    .time = now,
    .is_spawned = is_spawned,
    .world = world,
    .from_c = from_c,
    .from_fortran = from_fortran,
    .rank = rank_in,
    .size = size_of,
    .open_private = open_private,
    .close_private = close_private,
    .highest_tag = highest_tag,
    .send = send_bytes,
    .receive = receive_bytes,
    .next_sender = next_sender,
    .broadcast = broadcast,
    .is_true_anywhere = is_true_anywhere,
    .wrapped_barrier = wrapped_barrier,
    .polled_barrier = polled_barrier,
};
