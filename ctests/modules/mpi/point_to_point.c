/* Makes each point-to-point call, and says how many bytes it should count. */
#include <stddef.h>

#include "ledger.h"

#define WORLD MPI_COMM_WORLD

/* Receive buffers are larger than the messages. */
enum { ROOM = 100, MANY = 3000 };

static int out[ROOM] = {7, 8, 9}, in[ROOM];

static MPI_Request expect_from_left(void)
{
    MPI_Request request;
    PMPI_Irecv(in, ROOM, MPI_INT, left, 0, WORLD, &request);
    PMPI_Barrier(WORLD); /* A ready send needs its receive posted. */
    return request;
}

#define BLOCKING_SEND(name) \
    request = expect_from_left(); \
    SIZED(name, 12, 0, out, 3, MPI_INT, right, 0, WORLD); \
    PMPI_Wait(&request, MPI_STATUS_IGNORE)

#define POSTED_SEND(name) \
    request = expect_from_left(); \
    SIZED(name, 20, 0, out, 5, MPI_INT, right, 0, WORLD, &send); \
    PLAIN(Wait, &send, MPI_STATUS_IGNORE); \
    PMPI_Wait(&request, MPI_STATUS_IGNORE)

#define PERSISTENT_SEND(name) \
    SIZED(name, 0, 0, out, 2, MPI_INT, right, 0, WORLD, &send); \
    start_twice_and_free(&send)

static void start_twice_and_free(MPI_Request *send)
{
    for (int i = 0; i < 2; i++) {
        MPI_Request request = expect_from_left();
        CALL(Start, 8, 0, send);
        PLAIN(Wait, send, MPI_STATUS_IGNORE);
        PMPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    PLAIN(Request_free, send);
}

static void sends(void)
{
    static char space[4096];
    MPI_Request request, send;
    PMPI_Buffer_attach(space, sizeof space);
    BLOCKING_SEND(Send);
    BLOCKING_SEND(Bsend);
    BLOCKING_SEND(Ssend);
    BLOCKING_SEND(Rsend);
    POSTED_SEND(Isend);
    POSTED_SEND(Ibsend);
    POSTED_SEND(Issend);
    POSTED_SEND(Irsend);
    PERSISTENT_SEND(Send_init);
    PERSISTENT_SEND(Bsend_init);
    PERSISTENT_SEND(Ssend_init);
    PERSISTENT_SEND(Rsend_init);
    CHECK(in[0] == 7 && in[2] == 9);
}

/* A small message from the left, already on its way. */
static void be_sent(int count)
{
    PMPI_Bsend(out, count, MPI_INT, right, 1, WORLD);
}

static void receives(void)
{
    MPI_Status status;
    MPI_Message message;
    MPI_Request request;
    MPI_Datatype strided;
    int count = 0, flag = 0;
    be_sent(3);
    PLAIN(Probe, left, 1, WORLD, &status);
    PLAIN(Iprobe, left, 1, WORLD, &flag, MPI_STATUS_IGNORE);
    SIZED(Recv, 0, 12, in, ROOM, MPI_INT, MPI_ANY_SOURCE, 1, WORLD, &status);
    PMPI_Get_count(&status, MPI_INT, &count);
    CHECK(flag && count == 3 && status.MPI_SOURCE == left && status.MPI_TAG == 1);

    /* Gaps do not count, and a part of an element does. */
    PMPI_Type_vector(3, 1, 5, MPI_INT, &strided);
    PMPI_Type_commit(&strided);
    be_sent(4);
    SIZED(Recv, 0, 16, in, 2, strided, left, 1, WORLD, MPI_STATUS_IGNORE);
    SIZED(Sendrecv, 24, 24, out, 2, strided, right, 2, in, ROOM, MPI_INT, left, 2, WORLD,
          MPI_STATUS_IGNORE);
    SIZED(Sendrecv, 4 * rank, 4 * left, out, rank, MPI_INT, right, 2, in, ROOM, MPI_INT, left, 2,
          WORLD, &status);
    SIZED(Sendrecv_replace, 8, 8, in, 2, MPI_INT, right, 2, left, 2, WORLD, MPI_STATUS_IGNORE);
    PMPI_Type_free(&strided);

    be_sent(5);
    PLAIN(Mprobe, left, 1, WORLD, &message, MPI_STATUS_IGNORE);
    SIZED(Mrecv, 0, 20, in, ROOM, MPI_INT, &message, MPI_STATUS_IGNORE);
    be_sent(6);
    for (flag = 0; !flag;)
        PLAIN(Improbe, left, 1, WORLD, &flag, &message, MPI_STATUS_IGNORE);
    SIZED(Imrecv, 0, 24, in, ROOM, MPI_INT, &message, &request);
    PLAIN(Wait, &request, MPI_STATUS_IGNORE);
}

/* Requests 1 and 2 get 4 and 8 bytes; request 0 is null. */
static void post_two(MPI_Request requests[3], bool is_persistent)
{
    requests[0] = MPI_REQUEST_NULL;
    for (int i = 1; i <= 2 && !is_persistent; i++)
        SIZED(Irecv, 0, 4 * i, in + 10 * i, 10, MPI_INT, left, 1, WORLD, &requests[i]);
    if (is_persistent)
        CALL(Startall, 0, 12, 2, requests + 1);

    /* Nothing has been sent yet: a test must put the requests back as they were. */
    int flag = 1, index = 0;
    PLAIN(Testany, 3, requests, &index, &flag, MPI_STATUS_IGNORE);
    CHECK(!flag);
    PMPI_Barrier(WORLD);
    be_sent(1);
    be_sent(2);
}

static void complete_in_every_way(MPI_Request requests[3], bool is_persistent, MPI_Status *statuses)
{
    MPI_Status *status = statuses == MPI_STATUSES_IGNORE ? MPI_STATUS_IGNORE : statuses;
    int flag = 0, index = 0, count = 0, indices[3];
    post_two(requests, is_persistent);
    PLAIN(Waitall, 3, requests, statuses);
    CHECK(statuses == MPI_STATUSES_IGNORE || statuses[2].MPI_SOURCE == left);
    post_two(requests, is_persistent);
    for (flag = 0; !flag;)
        PLAIN(Testall, 3, requests, &flag, statuses);
    post_two(requests, is_persistent);
    for (index = 0; index != MPI_UNDEFINED;)
        PLAIN(Waitany, 3, requests, &index, status);
    post_two(requests, is_persistent);
    for (flag = 0; !flag || index != MPI_UNDEFINED;)
        PLAIN(Testany, 3, requests, &index, &flag, status);
    post_two(requests, is_persistent);
    for (count = 0; count != MPI_UNDEFINED;)
        PLAIN(Waitsome, 3, requests, &count, indices, statuses);
    post_two(requests, is_persistent);
    for (count = 0; count != MPI_UNDEFINED;)
        PLAIN(Testsome, 3, requests, &count, indices, statuses);
    post_two(requests, is_persistent);
    for (flag = 0; !flag;)
        PLAIN(Request_get_status, requests[2], &flag, status);
    for (flag = 0; !flag;)
        PLAIN(Test, &requests[2], &flag, status);
    PLAIN(Wait, &requests[1], status);
    PLAIN(Wait, &requests[1], status); /* Null or inactive by now. */
}

static void completions(void)
{
    MPI_Request requests[3];
    MPI_Status statuses[3];
    complete_in_every_way(requests, false, statuses);
    complete_in_every_way(requests, false, MPI_STATUSES_IGNORE);
    for (int i = 1; i <= 2; i++)
        SIZED(Recv_init, 0, 0, in + 10 * i, 10, MPI_INT, left, 1, WORLD, &requests[i]);
    complete_in_every_way(requests, true, statuses);
    complete_in_every_way(requests, true, MPI_STATUSES_IGNORE);
    for (int i = 1; i <= 2; i++)
        PLAIN(Request_free, &requests[i]);
}

static void many_requests(void)
{
    static MPI_Request requests[2 * MANY];
    static char bytes[MANY];
    for (int i = 0; i < MANY; i++)
        SIZED(Irecv, 0, 1, bytes + i, 1, MPI_CHAR, left, 3, WORLD, &requests[i]);
    for (int i = 0; i < MANY; i++)
        SIZED(Isend, 1, 0, out, 1, MPI_CHAR, right, 3, WORLD, &requests[MANY + i]);
    PLAIN(Waitall, 2 * MANY, requests, MPI_STATUSES_IGNORE);
}

static void what_counts_nothing(void)
{
    MPI_Request requests[3];
    MPI_Message message;
    MPI_Status status;
    int was_cancelled = 0;
    SIZED(Send, 0, 0, out, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD);
    SIZED(Recv, 0, 0, in, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD, MPI_STATUS_IGNORE);
    SIZED(Isend, 0, 0, out, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[0]);
    SIZED(Irecv, 0, 0, in, 5, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[1]);
    PLAIN(Mprobe, MPI_PROC_NULL, 0, WORLD, &message, MPI_STATUS_IGNORE);
    SIZED(Imrecv, 0, 0, in, 5, MPI_INT, &message, &requests[2]);
    PLAIN(Waitall, 3, requests, MPI_STATUSES_IGNORE);

    SIZED(Irecv, 0, 0, in, 5, MPI_INT, left, 99, WORLD, &requests[0]);
    PLAIN(Cancel, &requests[0]);
    PLAIN(Wait, &requests[0], MPI_STATUS_IGNORE);

    /* An MPI may refuse to cancel a send, which must then be received, and counts. */
    CALL(Issend, 0, 0, out, 5, MPI_INT, 0, 99, MPI_COMM_SELF, &requests[0]);
    PLAIN(Cancel, &requests[0]);
    PLAIN(Test, &requests[0], &was_cancelled, &status);
    if (!was_cancelled) {
        PMPI_Recv(in, 5, MPI_INT, 0, 99, MPI_COMM_SELF, MPI_STATUS_IGNORE);
        PLAIN(Wait, &requests[0], &status);
        PMPI_Test_cancelled(&status, &was_cancelled);
    }
    CALL(Issend, was_cancelled ? 0 : 20, 0, out, 0, MPI_INT, MPI_PROC_NULL, 0, WORLD, &requests[0]);
    PLAIN(Wait, &requests[0], MPI_STATUS_IGNORE);
}

static void errors_pass_through(void)
{
    MPI_Comm lenient;
    MPI_Request request;
    int error_class = 0;
    PMPI_Comm_dup(WORLD, &lenient);
    PMPI_Comm_set_errhandler(lenient, MPI_ERRORS_RETURN);
    PMPI_Error_class(MPI_Send(out, 1, MPI_INT, RANKS, 0, lenient), &error_class);
    CHECK(error_class == MPI_ERR_RANK);
    PMPI_Error_class(MPI_Send(out, 1, MPI_DATATYPE_NULL, right, 0, lenient), &error_class);
    CHECK(error_class == MPI_ERR_TYPE);
    enter("MPI_Send", 0, 0, MPI_SUCCESS);
    enter("MPI_Send", 0, 0, MPI_SUCCESS);

    PMPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    SIZED(Irecv, 0, 0, in, 1, MPI_INT, left, 0, lenient, &request);
    PMPI_Barrier(WORLD); /* MPICH 3 fails the receive itself if the message is there already. */
    PMPI_Bsend(out, 5, MPI_INT, right, 0, lenient);
    PMPI_Error_class(MPI_Wait(&request, MPI_STATUS_IGNORE), &error_class);
    CHECK(error_class == MPI_ERR_TRUNCATE);
    enter("MPI_Wait", 0, 0, MPI_SUCCESS);
    PMPI_Comm_set_errhandler(WORLD, MPI_ERRORS_ARE_FATAL);
    PMPI_Comm_free(&lenient);
}

#ifdef HAS_MPI_4_CALLS
static void exchanges_and_partitions(void)
{
    MPI_Request request, pair[2];
    SIZED(Isendrecv, 12, 12, out, 3, MPI_INT, right, 0, in, 3, MPI_INT, left, 0, WORLD, &request);
    PLAIN(Wait, &request, MPI_STATUS_IGNORE);
    SIZED(Isendrecv_replace, 8, 8, in, 2, MPI_INT, right, 0, left, 0, WORLD, &request);
    PLAIN(Wait, &request, MPI_STATUS_IGNORE);

    int has_arrived = 0, last[] = {3};
    PLAIN(Psend_init, out, 4, 2, MPI_INT, right, 9, WORLD, MPI_INFO_NULL, &pair[0]);
    PLAIN(Precv_init, in + 10, 4, 2, MPI_INT, left, 9, WORLD, MPI_INFO_NULL, &pair[1]);
    for (int round = 0; round < 2; round++) {
        CALL(Startall, 32, 32, 2, pair);
        PLAIN(Pready, 0, pair[0]);
        PLAIN(Pready_range, 1, 2, pair[0]);
        PLAIN(Pready_list, 1, last, pair[0]);
        PLAIN(Parrived, pair[1], 0, &has_arrived);
        PLAIN(Waitall, 2, pair, (MPI_Status[2]){0});
    }
    CHECK(in[12] == 9);
    PLAIN(Request_free, &pair[0]);
    PLAIN(Request_free, &pair[1]);
}
#endif

static void detach(void)
{
    void *space = NULL;
    count_type size = 0;
    SIZED(Buffer_detach, 0, 0, &space, &size);
    CHECK(size == 4096);
    PMPI_Buffer_attach(space, (int)size);
}

void point_to_point(void)
{
    sends();
    receives();
    completions();
    many_requests();
    what_counts_nothing();
    completions(); /* Once anything has been cancelled, requests take another route. */
    errors_pass_through();
#ifdef HAS_MPI_4_CALLS
    exchanges_and_partitions();
#endif
    detach();
}
