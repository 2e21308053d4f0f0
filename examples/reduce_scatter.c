/* Reduce-scatter three ways: by recursive halving and by a ring, both over point-to-point calls,
 * and by the MPI library. Rank r keeps (r + 1) * UNIT sums. Linked with libgptl_pmpi, it needs no
 * GPTLinitialize, and MPI_Finalize writes timing.summary.
 *
 * usage: reduce_scatter [UNIT [REPEATS]] */
#include <gptl.h>
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD

static int rank, ranks;
static int *counts;
static int *starts; /* Of each rank's block; the last entry is the whole length. */
static double *sums, *incoming;

/* Sends the blocks of ranks [give, give_end), and adds what arrives to those of [keep, keep_end).
 */
static void trade(int to, int give, int give_end, int from, int keep, int keep_end)
{
    const int length = starts[keep_end] - starts[keep];
    MPI_Sendrecv(sums + starts[give], starts[give_end] - starts[give], MPI_DOUBLE, to, 0, incoming,
                 length, MPI_DOUBLE, from, 0, WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; i < length; i++)
        sums[starts[keep] + i] += incoming[i];
}

/* Each block goes once round, gathering each rank's share, and ends at its owner. */
static void ring(void)
{
    for (int step = 1; step < ranks; step++) {
        const int give = (rank + ranks - step) % ranks;
        const int keep = (give + ranks - 1) % ranks;
        trade((rank + 1) % ranks, give, give + 1, (rank + ranks - 1) % ranks, keep, keep + 1);
    }
}

/* Halving needs a power of two of players. The first 2 * extra ranks pair up, and the odd one of
 * each pair plays for both. */
static int first_rank_of(int player, int extra)
{
    return player < extra ? 2 * player : player + extra;
}

static void halving(void)
{
    int players = 1;
    while (2 * players <= ranks)
        players *= 2;
    const int extra = ranks - players;
    const bool is_paired = rank < 2 * extra;
    if (is_paired && rank % 2 == 0) {
        MPI_Send(sums, starts[ranks], MPI_DOUBLE, rank + 1, 0, WORLD);
        MPI_Recv(sums + starts[rank], counts[rank], MPI_DOUBLE, rank + 1, 0, WORLD,
                 MPI_STATUS_IGNORE);
        return;
    }
    if (is_paired)
        trade(MPI_PROC_NULL, 0, 0, rank - 1, 0, ranks);

    const int player = is_paired ? rank / 2 : rank - extra;
    for (int half = players / 2; half > 0; half /= 2) {
        const int partner = first_rank_of((player ^ half) + 1, extra) - 1;
        const int keep = player / half * half;
        const int give = keep ^ half;
        trade(partner, first_rank_of(give, extra), first_rank_of(give + half, extra), partner,
              first_rank_of(keep, extra), first_rank_of(keep + half, extra));
    }
    if (is_paired)
        MPI_Send(sums + starts[rank - 1], counts[rank - 1], MPI_DOUBLE, rank - 1, 0, WORLD);
}

/* With the arguments of MPI_Reduce_scatter, MPI_IN_PLACE included. Null means the library's. */
static void reduce_scatter(void (*algorithm)(void), const void *input, double *output)
{
    if (!algorithm) {
        MPI_Reduce_scatter(input, output, counts, MPI_DOUBLE, MPI_SUM, WORLD);
        return;
    }
    memcpy(sums, input == MPI_IN_PLACE ? output : input, (size_t)starts[ranks] * sizeof *sums);
    algorithm();
    memcpy(output, sums + starts[rank], (size_t)counts[rank] * sizeof *sums);
}

/* Returns the number of wrong sums. They are whole numbers, so any order of adding is exact. */
static int time_and_check(const char *name, void (*algorithm)(void), bool in_place, double *input,
                          double *output)
{
    for (int i = 0; i < starts[ranks]; i++)
        (in_place ? output : input)[i] = (double)(rank + 1) * (i + 1);
    GPTLstart(name);
    reduce_scatter(algorithm, in_place ? MPI_IN_PLACE : input, output);
    GPTLstop(name);
    int wrong = 0;
    for (int i = 0; i < counts[rank]; i++)
        wrong += output[i] != (double)ranks * (ranks + 1) / 2 * (starts[rank] + i + 1);
    return wrong;
}

static void *allocate(int count, size_t size)
{
    void *array = calloc((size_t)count + 1, size);
    if (!array) {
        fputs("reduce_scatter: out of memory\n", stderr);
        exit(1);
    }
    return array;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &ranks);
    const int unit = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 10000;
    const int repeats = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 50;
    counts = allocate(ranks, sizeof *counts);
    starts = allocate(ranks, sizeof *starts);
    for (int r = 0; r < ranks; r++) {
        counts[r] = (r + 1) * unit;
        starts[r + 1] = starts[r] + counts[r];
    }
    sums = allocate(starts[ranks], sizeof *sums);
    incoming = allocate(starts[ranks], sizeof *sums);
    double *input = allocate(starts[ranks], sizeof *sums);
    double *output = allocate(starts[ranks], sizeof *sums);

    int wrong = 0;
    for (int run = 0; run < 2 * repeats; run++) {
        wrong += time_and_check("halving", halving, run % 2, input, output);
        wrong += time_and_check("ring", ring, run % 2, input, output);
        wrong += time_and_check("library", NULL, run % 2, input, output);
    }
    MPI_Allreduce(MPI_IN_PLACE, &wrong, 1, MPI_INT, MPI_SUM, WORLD);
    if (rank == 0)
        printf("reduce_scatter: the answers are %s\n", wrong ? "wrong" : "right");
    free(input);
    free(output);
    MPI_Finalize();
    return wrong != 0;
}
