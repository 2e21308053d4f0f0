/* Run by unchanged.sh, bare and with the wrappers: argv[1] names a scene. Rank 0 prints what a
 * program can see of MPI's errors and handlers. */
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

enum { NO_SUCH_RANK = 99, THREADS = 4, ROUNDS = 20000 };

static int rank, data[4], handled;
static jmp_buf back;

static int class_of(int code)
{
    int error_class = 0;
    MPI_Error_class(code, &error_class);
    return error_class;
}

static void show(const char *what, int code)
{
    if (rank == 0)
        printf("%s: class %d, handled %d\n", what, class_of(code), handled);
    handled = 0;
}

// NOLINTBEGIN(readability-non-const-parameter): the types are MPI's.
static void count_error(MPI_Comm *comm, int *code, ...)
{
    handled = 1000 * handled + 100 * (*comm == WORLD) + class_of(*code);
}

static void jump_back(MPI_Comm *comm, int *code, ...)
{
    (void)comm;
    longjmp(back, *code);
}
// NOLINTEND(readability-non-const-parameter)

static void handle_by(MPI_Comm_errhandler_function *function)
{
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(function, &handler);
    MPI_Comm_set_errhandler(WORLD, handler);
    MPI_Errhandler_free(&handler);
}

static void show_handler(const char *of, MPI_Errhandler handler)
{
    if (rank == 0)
        printf("%s is fatal: %d\n", of, handler == MPI_ERRORS_ARE_FATAL);
    MPI_Errhandler_free(&handler);
}

static void defaults(void)
{
    MPI_Errhandler handler;
    MPI_Comm copy;
    MPI_Win window;
    MPI_Comm_dup(WORLD, &copy);
    MPI_Win_create(data, sizeof data, 1, MPI_INFO_NULL, WORLD, &window);
    for (int i = 0; i < 20; i++) {
        MPI_Comm_get_errhandler(i % 2 ? copy : MPI_COMM_SELF, &handler);
        show_handler("a communicator's", handler);
    }
    MPI_Win_get_errhandler(window, &handler);
    show_handler("a window's", handler);
    MPI_Win_free(&window);
    MPI_Comm_get_errhandler(WORLD, &handler);
    handle_by(count_error);
#ifdef MPICH /* There, a communicator that was given no handler follows the world's. */
    show("on the copy", MPI_Send(data, 1, MPI_INT, NO_SUCH_RANK, 0, copy));
#endif
    MPI_Comm_set_errhandler(WORLD, handler);
    MPI_Errhandler_free(&handler);
    MPI_Comm_get_errhandler(WORLD, &handler);
    show_handler("the restored one", handler);
    MPI_Comm_free(&copy);
}

/* The message is there before the receive starts, and is too long for it. */
static MPI_Request truncated(int is_persistent)
{
    MPI_Request request;
    MPI_Probe(1, 0, WORLD, MPI_STATUS_IGNORE);
    if (!is_persistent) {
        MPI_Irecv(data, 1, MPI_INT, 1, 0, WORLD, &request);
        return request; // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): the caller waits.
    }
    MPI_Recv_init(data, 1, MPI_INT, 1, 0, WORLD, &request);
    MPI_Start(&request);
    return request;
}

static int complete(int way, MPI_Request *request)
{
    int count = 0;
    int index = 0;
    MPI_Status *const volatile ignored = MPI_STATUSES_IGNORE;
    switch (way) {
    case 0:
        return MPI_Wait(request, MPI_STATUS_IGNORE); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    case 1:
#if OMPI_MAJOR_VERSION >= \
    5 /* It loses this error unless it is given statuses, as the wrapper must. */
        return MPI_Waitall(1, request, &(MPI_Status){0});
#endif
        return MPI_Waitall(1, request, ignored); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    case 2:
        return MPI_Waitany(1, request, &index, MPI_STATUS_IGNORE);
    case 3:
        return MPI_Waitsome(1, request, &count, &index, ignored);
    case 4:
        return MPI_Test(request, &count, MPI_STATUS_IGNORE);
    case 5:
        return MPI_Testall(1, request, &count, ignored);
    case 6:
        return MPI_Testany(1, request, &index, &count, MPI_STATUS_IGNORE);
    default:
        return MPI_Testsome(1, request, &count, &index, ignored);
    }
}

static void errors(void)
{
    enum { WAYS = 8 };
    defaults();
    handle_by(count_error);
    show("a receive from nobody",
         MPI_Recv(data, 1, MPI_INT, NO_SUCH_RANK, 0, WORLD, MPI_STATUS_IGNORE));
    show("a broadcast from nobody", MPI_Bcast(data, 1, MPI_INT, NO_SUCH_RANK, WORLD));
    for (int i = 0; i < 2 * WAYS; i++) {
        if (rank == 1) {
            MPI_Send(data, 4, MPI_INT, 0, 0, WORLD);
            continue;
        }
        MPI_Request request = truncated(i / WAYS);
        show("a truncated message", complete(i % WAYS, &request));
        printf("way %d leaves a request: %d\n", i, request != MPI_REQUEST_NULL);
        if (request != MPI_REQUEST_NULL)
            MPI_Request_free(&request);
    }
    handle_by(jump_back);
    if (!setjmp(back))
        MPI_Ssend(data, 1, MPI_INT, NO_SUCH_RANK, 0, WORLD);
    MPI_Scan(data, data + 1, 1, MPI_INT, MPI_SUM, WORLD);
}

static void fatal(void)
{
    MPI_Barrier(WORLD);
    if (rank == 0)
        MPI_Send(data, 1, MPI_INT, NO_SUCH_RANK, 0, WORLD);
    MPI_Barrier(WORLD);
}

static int say_goodbye(MPI_Comm comm, int key, void *value, void *unused)
{
    (void)comm, (void)key, (void)value, (void)unused;
    return MPI_Ssend(data, 1, MPI_INT, 1, 0, WORLD);
}

/* Rank 1 serves until rank 0 is in MPI_Finalize. */
static void goodbye(void)
{
    int key = 0;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, say_goodbye, &key, NULL);
    if (rank == 0)
        MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    else
        MPI_Recv(data, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
}

static void *send_to_self(void *tag)
{
    for (int i = 0; i < ROUNDS; i++) {
        MPI_Request requests[2];
        int arrived = 0;
        MPI_Irecv(&arrived, 1, MPI_INT, 0, *(int *)tag, WORLD, &requests[0]);
        MPI_Isend(&i, 1, MPI_INT, 0, *(int *)tag, WORLD, &requests[1]);
        MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
        MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    }
    return NULL;
}

static void threads(void)
{
    pthread_t senders[THREADS];
    int tags[THREADS];
    for (int i = 0; i < THREADS; i++) {
        tags[i] = i;
        pthread_create(&senders[i], NULL, send_to_self, &tags[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(senders[i], NULL);
}

static int sessions(void)
{
#if MPI_VERSION >= 4
    MPI_Session session;
    MPI_Group group;
    MPI_Comm comm;
    MPI_Request request;
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
    MPI_Comm_create_from_group(group, "all", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Comm_rank(comm, &rank);
    data[0] = 7 + rank;
    MPI_Bcast(data, 1, MPI_INT, 1, comm);
    MPI_Irecv(data + 1, 1, MPI_INT, !rank, 0, comm, &request);
    MPI_Send(data, 1, MPI_INT, !rank, 0, comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    if (rank == 0)
        printf("sessions %d\n", data[1]);
    MPI_Comm_free(&comm);
    MPI_Group_free(&group);
    return MPI_Session_finalize(&session);
#else
    return 0;
#endif
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {{"errors", errors}, {"fatal", fatal}, {"goodbye", goodbye}, {"threads", threads}};
    int provided = 0;
    if (strcmp(argv[1], "sessions") == 0)
        return sessions();
    MPI_Init_thread(&argc, &argv,
                    strcmp(argv[1], "threads") ? MPI_THREAD_SINGLE : MPI_THREAD_MULTIPLE,
                    &provided);
    MPI_Comm_rank(WORLD, &rank);
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(argv[1], scenes[i].name) == 0)
            scenes[i].play();
    return MPI_Finalize();
}
