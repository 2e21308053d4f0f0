/* The rate of small messages between pairs of ranks, from several threads at once. Each thread has
 * a communicator of its own, posts a window of receives and of sends, and closes it with
 * MPI_Waitall.
 *
 * usage: message_rate [-s BYTES] [-w WINDOW] [-t THREADS] [-i WINDOWS] [-u WARM-UP WINDOWS] */
#include <gptl.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int size = 8, window = 64, threads = 2, windows = 2000, warm_up = 200;
static int rank, partner;
static pthread_barrier_t all_threads;

struct worker {
    pthread_t thread;
    MPI_Comm comm;
    MPI_Request *requests;
    unsigned char *outgoing, *incoming;
    int number, wrong;
    double seconds;
};

static void fail(const char *why)
{
    fprintf(stderr, "message_rate: %s\n", why);
    exit(2);
}

static unsigned char content(int sender, int thread, int round, int slot)
{
    return (unsigned char)(sender + 3 * thread + 5 * round + 7 * slot);
}

static void exchange_window(struct worker *self, int round)
{
    const size_t bytes = (size_t)size;
    for (int slot = 0; slot < window; slot++)
        MPI_Irecv(self->incoming + (size_t)slot * bytes, size, MPI_BYTE, partner, 0, self->comm,
                  &self->requests[slot]);
    for (int slot = 0; slot < window; slot++) {
        unsigned char *message = self->outgoing + (size_t)slot * bytes;
        memset(message, content(rank, self->number, round, slot), bytes);
        MPI_Isend(message, size, MPI_BYTE, partner, 0, self->comm, &self->requests[window + slot]);
    }
    MPI_Waitall(2 * window, self->requests, MPI_STATUSES_IGNORE);
    for (int slot = 0; slot < window && size > 0; slot++)
        self->wrong += self->incoming[(size_t)(slot + 1) * bytes - 1] !=
                       content(partner, self->number, round, slot);
}

static double run_phase(struct worker *self, const char *name, int rounds)
{
    pthread_barrier_wait(&all_threads);
    const double began = MPI_Wtime();
    GPTLstart(name);
    for (int round = 0; round < rounds; round++)
        exchange_window(self, round);
    GPTLstop(name);
    return MPI_Wtime() - began;
}

static void *work(void *worker)
{
    struct worker *self = worker;
    self->requests = calloc(2 * (size_t)window, sizeof(MPI_Request));
    self->outgoing = calloc((size_t)window, (size_t)size + 1);
    self->incoming = calloc((size_t)window, (size_t)size + 1);
    if (!self->requests || !self->outgoing || !self->incoming)
        fail("out of memory");
    run_phase(self, "warm-up", warm_up);
    self->seconds = run_phase(self, "measure", windows);
    free(self->requests);
    free(self->outgoing);
    free(self->incoming);
    return NULL;
}

static void read_options(int argc, char **argv)
{
    static const char letters[] = "s:w:t:i:u:";
    int *const settings[] = {&size, &window, &threads, &windows, &warm_up};
    for (int letter = 0; (letter = getopt(argc, argv, letters)) != -1;) {
        if (letter == '?')
            fail("the options are -s BYTES, -w WINDOW, -t THREADS, -i WINDOWS and -u WARM-UP");
        *settings[(strchr(letters, letter) - letters) / 2] = (int)strtol(optarg, NULL, 10);
    }
    if (size < 0 || warm_up < 0 || window < 1 || threads < 1 || windows < 1)
        fail("an option is too small");
}

int main(int argc, char **argv)
{
    int provided = 0;
    int ranks = 0;
    read_options(argc, argv);
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (provided < MPI_THREAD_MULTIPLE)
        fail("this MPI lacks MPI_THREAD_MULTIPLE");
    partner = (rank ^ 1) < ranks ? rank ^ 1 : rank;
    GPTLinitialize();

    struct worker *workers = calloc((size_t)threads, sizeof *workers);
    if (!workers || pthread_barrier_init(&all_threads, NULL, (unsigned)threads) != 0)
        fail("out of memory");
    for (int t = 0; t < threads; t++) {
        workers[t].number = t;
        MPI_Comm_dup(MPI_COMM_WORLD, &workers[t].comm);
    }
    for (int t = 0; t < threads; t++)
        if (pthread_create(&workers[t].thread, NULL, work, &workers[t]) != 0)
            fail("cannot start a thread");

    double worst[2] = {0, 0}; /* Seconds, and wrong messages. */
    for (int t = 0; t < threads; t++) {
        pthread_join(workers[t].thread, NULL);
        worst[0] = workers[t].seconds > worst[0] ? workers[t].seconds : worst[0];
        worst[1] += workers[t].wrong;
    }
    for (int t = 0; t < threads; t++)
        MPI_Comm_free(&workers[t].comm);
    free(workers);
    MPI_Allreduce(MPI_IN_PLACE, worst, 2, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    if (rank == 0 && worst[1] == 0)
        printf("%.0f messages/s\n", (double)ranks * threads * windows * window / worst[0]);
    MPI_Finalize();
    if (worst[1] > 0)
        fail("a message arrived wrong");
    return 0;
}
