/* Run by scenes.sh, on two ranks unless it says otherwise: argv[1] names a scene. */
#include <gptl.h>
#include <gptlmpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
#define CHECK(condition) check(condition, __LINE__)

static int rank, other, data[64];

static void check(int is_right, int line)
{
    if (!is_right) {
        printf("rank %d: line %d failed\n", rank, line);
        exit(1);
    }
}

static void swap(int count)
{
    MPI_Sendrecv_replace(data, count, MPI_INT, other, 0, other, 0, WORLD, MPI_STATUS_IGNORE);
}

static void step(void)
{
    CHECK(GPTLstart("step") == 0);
    swap(2);
    CHECK(GPTLstop("step") == 0);
}

static void unmarked(void)
{
    swap(2);
    MPI_Pcontrol(0);
    swap(2);
    MPI_Pcontrol(1);
    swap(16);
}

/* The program does as it would with GPTL alone, and finalises first. */
static void own_run(void)
{
    MPI_Request request;
    int count = 0;
    swap(1);
    MPI_Irecv(data + 8, 8, MPI_INT, other, 1, WORLD, &request);
    CHECK(!GPTLis_initialized());
    CHECK(GPTLsetoption(GPTLdepthlimit, 2) == 0 && GPTLsetoption(GPTLpercent, 1) == 0);
    CHECK(GPTLinitialize() == 0 && GPTLis_initialized() && GPTLinitialize() == -1);
    GPTLset_fact("case", "own");
    step();
    CHECK(GPTLreset() == 0);
    step();
    step();
    MPI_Send(data, 3, MPI_INT, other, 1, WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(GPTLget_count("step", 0, &count) == 0 && count == 2);
    if (rank == 1)
        CHECK(GPTLpr(rank) == 0);
    CHECK(GPTLfinalize() == 0);
    swap(1);
}

static void own_summary(void)
{
    CHECK(GPTLinitialize() == 0);
    step();
    CHECK(GPTLbarrier(WORLD, "meet") == 0 && GPTLpr_summary(WORLD) == 0);
    step();
}

static void *wait_for(void *request)
{
    GPTLstart("waiter");
    MPI_Wait(request, MPI_STATUS_IGNORE);
    GPTLstop("waiter");
    return NULL;
}

static void posted_and_completed_apart(void)
{
    MPI_Request requests[2];
    pthread_t waiter;
    GPTLstart("poster");
    for (int i = 0; i < 2; i++)
        MPI_Irecv(data + 16 * i, 16, MPI_INT, other, i, WORLD, &requests[i]);
    GPTLstop("poster");
    MPI_Send(data + 32, 3, MPI_INT, other, 0, WORLD);
    MPI_Send(data + 32, 4, MPI_INT, other, 1, WORLD);
    wait_for(&requests[0]);
    pthread_create(&waiter, NULL, wait_for, &requests[1]);
    pthread_join(waiter, NULL);
}

static void huge(void)
{
    enum { CHUNK = 1 << 20, CHUNKS = 4100 };
    static char chunk[CHUNK];
    MPI_Datatype whole, repeated;
    /* One message of over 4 GiB, made of the same chunk again and again; then as much in pieces. */
    MPI_Type_contiguous(CHUNK, MPI_BYTE, &whole);
    MPI_Type_create_hvector(CHUNKS, 1, 0, whole, &repeated);
    MPI_Type_commit(&repeated);
    MPI_Bcast(chunk, 1, repeated, 0, MPI_COMM_SELF);
    for (int i = 0; i < CHUNKS; i++) {
        if (rank == 0)
            MPI_Send(chunk, CHUNK, MPI_BYTE, other, 0, WORLD);
        else
            MPI_Recv(chunk, CHUNK, MPI_BYTE, other, 0, WORLD, MPI_STATUS_IGNORE);
    }
}

/* Three ranks, in the reverse of their world order. */
static void matrix(void)
{
    MPI_Comm reversed;
    MPI_Request request;
    MPI_Comm_split(WORLD, 0, -rank, &reversed);
    for (int i = 0; i < 2 && rank > 0; i++) {
        MPI_Isend(data, rank, MPI_INT, 2, 0, reversed, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    for (int i = 0; i < 4 && rank == 0; i++)
        MPI_Recv(data, 8, MPI_INT, MPI_ANY_SOURCE, 0, reversed, MPI_STATUS_IGNORE);
    MPI_Comm_free(&reversed);
    if (rank < 2)
        swap(5);
}

static void waits(void)
{
    MPI_Status status;
    MPI_Bcast(data, 1, MPI_INT, 0, WORLD);
    if (rank == 0)
        MPI_Ssend(data, 1, MPI_INT, other, 0, WORLD);
    else
        MPI_Recv(data, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status);
    CHECK(rank == 0 || status.MPI_TAG == 0);
    /* One rank times nothing, and must still keep the other company. */
    if (rank == 0)
        GPTLdisable();
    MPI_Allreduce(MPI_IN_PLACE, data, 1, MPI_INT, MPI_SUM, WORLD);
    GPTLenable();
    MPI_Pcontrol(rank);
    MPI_Allreduce(MPI_IN_PLACE, data, 1, MPI_INT, MPI_SUM, WORLD);
}

static void sync_by_all(void)
{
    CHECK(GPTLsetoption(GPTLsync_mpi, 1) == 0 && GPTLinitialize() == 0);
    waits();
}

/* Stint tells the time by this, so a scene can cut its patience short. */
static double haste = 1;

double PMPI_Wtime(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return haste * ((double)now.tv_sec + 1e-9 * (double)now.tv_nsec);
}

static void sync_by(int asker)
{
    haste = 50;
    CHECK(GPTLsetoption(GPTLsync_mpi, rank == asker) == 0 && GPTLinitialize() == 0);
    haste = 1;
    waits();
}

static void sync_by_one(void)
{
    sync_by(1);
}

static void sync_by_first(void)
{
    sync_by(0);
}

/* Rank 1 comes to MPI_Finalize only when rank 0 has run out of patience. */
static void straggler(void)
{
    haste = 1000;
    swap(1);
    for (int tries = 0; rank == 1 && access("timing.000000.json", F_OK) != 0; tries++) {
        CHECK(tries < 60000);
        usleep(1000);
    }
    if (rank == 1)
        CHECK(link("timing.000000.json", "saved.json") == 0);
    haste = rank == 1 ? 1 : haste;
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {{"unmarked", unmarked},
                  {"own_run", own_run},
                  {"own_summary", own_summary},
                  {"apart", posted_and_completed_apart},
                  {"huge", huge},
                  {"matrix", matrix},
                  {"waits", waits},
                  {"sync_by_all", sync_by_all},
                  {"sync_by_one", sync_by_one},
                  {"sync_by_first", sync_by_first},
                  {"straggler", straggler},
                  {"early", step}};
    const int is_early = strcmp(argv[1], "early") == 0;
    int provided = 0;
    if (is_early)
        CHECK(GPTLinitialize() == 0 && GPTLstart("total") == 0);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(WORLD, &rank);
    other = !rank;
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(argv[1], scenes[i].name) == 0)
            scenes[i].play();
    MPI_Finalize();
    if (is_early)
        CHECK(GPTLstop("total") == 0 && GPTLpr(rank) == 0 && GPTLfinalize() == 0);
    return 0;
}
