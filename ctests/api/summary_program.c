/* Run by summary.sh on several ranks: argv[1] names a scene. Exits 1 if a call returns wrongly. */
#include <gptl.h>
#include <gptlmpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rank;

#define EXPECT(call, wanted) expect((call) == (wanted), #call)

static void expect(int is_right, const char *call)
{
    if (!is_right) {
        printf("rank %d: wrong result from %s\n", rank, call);
        exit(1);
    }
}

static void *worker(void *unused)
{
    GPTLstartstop_val("work", 2 + 2 * rank);
    if (rank > 0)
        GPTLstartstop_val("worker_only", rank);
    return unused;
}

static void hybrid(void)
{
    pthread_t thread;
    char text[32];
    snprintf(text, sizeof text, "from rank %d", rank);
    GPTLset_fact("origin", text);
    GPTLstartstop_val("work", 1 + 2 * rank);
    pthread_create(&thread, NULL, worker, NULL);
    pthread_join(thread, NULL);
    GPTLstart("main");
    if (rank == 2)
        GPTLstartstop_val("only_on_2", 5);
    EXPECT(GPTLbarrier(MPI_COMM_WORLD, "barrier"), 0);
    EXPECT(GPTLpr_summary(MPI_COMM_WORLD), 0);
}

/* Rank 0 has nothing; the others have enough names for several pieces of a message. */
static void ragged(void)
{
    for (int i = 0; rank > 0 && i < 5000; i++) {
        char name[32];
        snprintf(name, sizeof name, "region_%d", i + 1000 * rank);
        GPTLstartstop_val(name, rank);
    }
    EXPECT(GPTLpr_summary(MPI_COMM_WORLD), 0);
}

static int refuse_copy(MPI_Comm comm, int key, void *extra, void *in, void *out, int *flag)
{
    (void)comm, (void)key, (void)extra, (void)in, (void)out, (void)flag;
    expect(0, "an attribute callback, which must not run");
    return MPI_ERR_OTHER;
}

static void communicators(void)
{
    MPI_Comm half, both;
    MPI_Request pending;
    int key = 0, token = 0, has_arrived = 0;
    GPTLstartstop_val("work", 1 + rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &half);
    MPI_Intercomm_create(half, 0, MPI_COMM_WORLD, rank % 2 ? 4 : 3, 0, &both);
    MPI_Comm_create_keyval(refuse_copy, MPI_COMM_NULL_DELETE_FN, &key, NULL);
    MPI_Comm_set_attr(half, key, NULL);

    MPI_Irecv(&token, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, half, &pending);
    EXPECT(GPTLpr_summary_file(half, rank % 2 ? "odd" : "even"), 0);
    MPI_Test(&pending, &has_arrived, MPI_STATUS_IGNORE);
    EXPECT(has_arrived, 0);
    MPI_Cancel(&pending);
    MPI_Wait(&pending, MPI_STATUS_IGNORE);

    EXPECT(GPTLpr_summary_profile(both, "both.json"), 0);
    if (rank == 1)
        EXPECT(GPTLpr_summary_file(MPI_COMM_SELF, "self"), 0);
    EXPECT(GPTLpr_summary(MPI_COMM_NULL), -1);
}

static void failures(void)
{
    GPTLstartstop_val("work", 1 + rank);
    EXPECT(GPTLpr_summary_file(MPI_COMM_WORLD, "no/such/folder"), -1);
    if (rank == 2)
        GPTLfinalize();
    EXPECT(GPTLbarrier(MPI_COMM_WORLD, "barrier"), rank == 2 ? -1 : 0);
    EXPECT(GPTLpr_summary(MPI_COMM_WORLD), rank == 2 ? -1 : 0);
}

static void mistake(void)
{
    char name[32];
    snprintf(name, sizeof name, "on_rank_%d", rank);
    EXPECT(GPTLstop(name), -1);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {{"hybrid", hybrid},
                  {"ragged", ragged},
                  {"communicators", communicators},
                  {"failures", failures},
                  {"mistake", mistake}};
    int provided = 0;
    double wall = -1;
    EXPECT(GPTLinitialize(), 0);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        if (strcmp(argv[1], scenes[i].name) == 0)
            scenes[i].play();
    MPI_Finalize();

    if (GPTLis_initialized()) {
        EXPECT(GPTLstart("after_mpi") + GPTLstop("after_mpi"), 0);
        EXPECT(GPTLget_wallclock("after_mpi", 0, &wall), 0);
        EXPECT(wall >= 0, 1);
    }
    EXPECT(GPTLpr_summary(MPI_COMM_WORLD), -1);
    return 0;
}
