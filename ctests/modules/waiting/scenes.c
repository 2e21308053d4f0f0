/* Jobs with one planted imbalance each, for real and for simulated ranks. A rank works by sleeping,
 * so the excess is known. usage: scenes SCENE ROUNDS EXCESS-MS */
#include <gptl.h>
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int rank, ranks, rounds;
static long excess_ms;

static void work(const char *region, long ms)
{
    const struct timespec time = {ms / 1000, ms % 1000 * 1000000};
    GPTLstart(region);
    nanosleep(&time, NULL);
    GPTLstop(region);
}

static void compute(int is_slow)
{
    work("innocent", 2 * excess_ms);
    work("guilty", 1 + (is_slow ? excess_ms : 0));
}

static void reduce(MPI_Comm comm)
{
    double number = 1;
    MPI_Allreduce(MPI_IN_PLACE, &number, 1, MPI_DOUBLE, MPI_SUM, comm);
}

static void swap_with(int to, int from)
{
    double number = 1;
    MPI_Sendrecv_replace(&number, 1, MPI_DOUBLE, to, 0, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void moving(int round)
{
    compute(rank == round * 7 % ranks);
    swap_with((rank + 1) % ranks, (rank + ranks - 1) % ranks);
    reduce(MPI_COMM_WORLD);
}

/* The two ranks of each pair are slow in turn. */
static void steps(int round)
{
    compute(rank % 2 == round % 2);
    swap_with(rank ^ 1, rank ^ 1);
    GPTLstep();
}

/* Each round has a new communicator, which is freed before the end. */
static void halves(int round)
{
    MPI_Comm half;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &half);
    compute(rank / 2 == round % (ranks / 2));
    reduce(half);
    MPI_Comm_free(&half);
}

static void serial(int round)
{
    compute(0);
    if (rank == 0)
        work("guilty", excess_ms);
    MPI_Bcast(&round, 1, MPI_INT, 0, MPI_COMM_WORLD);
}

/* Ranks 4 to 7 take half as long again for everything. */
static void slow_node(int round)
{
    const long halves_of_ms = rank / 4 == 1 ? 3 : 2;
    (void)round;
    work("large", halves_of_ms * excess_ms * 6 / 5);
    work("small", halves_of_ms * excess_ms * 4 / 5);
    reduce(MPI_COMM_WORLD);
}

/* There are more groups than a rank keeps, and the ranks meet different ones first. */
static void crowd(int round)
{
    for (unsigned members = 3; round == 0 && members < 1U << ranks; members++) {
        MPI_Comm some;
        MPI_Comm_split(MPI_COMM_WORLD, members >> rank & 1 ? 0 : MPI_UNDEFINED, rank, &some);
        if (some != MPI_COMM_NULL) {
            MPI_Barrier(some);
            MPI_Comm_free(&some);
        }
    }
    moving(round);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(int round);
    } scenes[] = {{"moving", moving}, {"steps", steps},         {"halves", halves},
                  {"serial", serial}, {"slow_node", slow_node}, {"crowd", crowd}};
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    rounds = (int)strtol(argv[2], NULL, 10);
    excess_ms = strtol(argv[3], NULL, 10);
    GPTLinitialize();
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
        for (int round = 0; round < rounds && strcmp(argv[1], scenes[i].name) == 0; round++)
            scenes[i].play(round);
    GPTLfinalize();
    return MPI_Finalize();
}
