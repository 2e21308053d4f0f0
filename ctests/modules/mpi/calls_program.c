/* Makes every wrapped call on three ranks, and writes expected.RANK. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ledger.h"

int rank, left, right;

enum { ENTRIES = 512 };

static struct entry {
    const char *name;
    long long calls, sent, received;
} ledger[ENTRIES];

void check(bool is_right, const char *what, int line)
{
    if (!is_right) {
        printf("rank %d, line %d: %s failed\n", rank, line, what);
        exit(1);
    }
}

void enter(const char *name, long long sent, long long received, int result)
{
    int i = 0;
    check(result == MPI_SUCCESS, name, 0);
    while (ledger[i].name && strcmp(ledger[i].name, name) != 0)
        i++;
    ledger[i].name = name;
    ledger[i].calls++;
    ledger[i].sent += sent;
    ledger[i].received += received;
}

static void communicators(void)
{
    enum { MADE = 13 };
    const int ends[] = {2, 4, 6}, edges[] = {1, 2, 0, 2, 0, 1}, one = 1;
    MPI_Comm world = MPI_COMM_WORLD, made[MADE], spare;
    MPI_Group group;
    MPI_Request request;
    PMPI_Comm_group(world, &group);
    PLAIN(Comm_dup, world, &made[0]);
    PLAIN(Comm_dup_with_info, world, MPI_INFO_NULL, &made[1]);
    PLAIN(Comm_idup, world, &spare, &request);
    PLAIN(Wait, &request, MPI_STATUS_IGNORE);
    PLAIN(Comm_create, world, group, &made[2]);
    PLAIN(Comm_create_group, world, group, 5, &made[3]);
    PLAIN(Comm_split, world, rank == 0, rank, &made[4]);
    PLAIN(Comm_split_type, world, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &made[5]);
    PLAIN(Intercomm_create, made[4], 0, world, rank == 0, 6, &made[6]);
    PLAIN(Intercomm_merge, made[6], rank > 0, &made[7]);
    PLAIN(Cart_create, world, 1, (int[]){RANKS}, &one, 0, &made[8]);
    PLAIN(Cart_sub, made[8], &one, &made[9]);
    PLAIN(Graph_create, world, RANKS, ends, edges, 0, &made[10]);
    PLAIN(Dist_graph_create, world, 1, &rank, &one, &right, &one, MPI_INFO_NULL, 0, &made[11]);
    PLAIN(Dist_graph_create_adjacent, world, 1, &left, &one, 1, &right, &one, MPI_INFO_NULL, 0,
          &made[12]);
    for (int i = 0; i < MADE; i++)
        PLAIN(Comm_free, &made[i]);
    PLAIN(Comm_disconnect, &spare);
    PMPI_Group_free(&group);
}

/* A call that was expected takes the quick way. One round is paused, and each has other sizes. */
static void repeated_calls(void)
{
    enum { ROUNDS = 12, PAUSED = 6 };
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Request sending, receiving;
    int out[ROUNDS] = {0}, in[ROUNDS], flag = 0;
    for (int n = 0; n < ROUNDS; n++) {
        const long long bytes = n * (long long)sizeof(int);
        const int root = n % RANKS;
        const long long at_root = rank == root ? bytes : 0;
        static struct entry before[ENTRIES];
        memcpy(before, ledger, sizeof ledger);
        MPI_Pcontrol(n != PAUSED);
        CALL(Irecv, 0, bytes, in, ROUNDS, MPI_INT, left, 0, world, &receiving);
        PLAIN(Test, &receiving, &flag, MPI_STATUS_IGNORE);
        PLAIN(Iprobe, left, 1, world, &flag, MPI_STATUS_IGNORE);
        PLAIN(Barrier, world);
        CALL(Send, bytes, 0, out, n, MPI_INT, right, 0, world);
        PLAIN(Wait, &receiving, MPI_STATUS_IGNORE);
        CALL(Isend, bytes, 0, out, n, MPI_INT, right, 1, world, &sending);
        CALL(Recv, 0, bytes, in, ROUNDS, MPI_INT, left, 1, world, MPI_STATUS_IGNORE);
        PLAIN(Wait, &sending, MPI_STATUS_IGNORE);
        CALL(Sendrecv, bytes, bytes, out, n, MPI_INT, right, 2, in, ROUNDS, MPI_INT, left, 2, world,
             MPI_STATUS_IGNORE);
        CALL(Bcast, at_root, bytes - at_root, in, n, MPI_INT, root, world);
        CALL(Reduce, bytes - at_root, at_root, out, in, n, MPI_INT, MPI_SUM, root, world);
        CALL(Allreduce, bytes, bytes, out, in, n, MPI_INT, MPI_SUM, world);
        if (n == PAUSED)
            memcpy(ledger, before, sizeof ledger);
    }
}

int main(int argc, char **argv)
{
    char path[32];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    left = (rank + RANKS - 1) % RANKS;
    right = (rank + 1) % RANKS;
    enter("MPI_Init_thru_Finalize", 0, 0, MPI_SUCCESS);
    repeated_calls();
    point_to_point();
    collectives();
    windows_and_files();
    communicators();
    MPI_Finalize();

    snprintf(path, sizeof path, "expected.%d", rank);
    FILE *out = fopen(path, "w");
    for (int i = 0; ledger[i].name; i++)
        fprintf(out, "%s %lld %lld %lld\n", ledger[i].name, ledger[i].calls, ledger[i].sent,
                ledger[i].received);
    return fclose(out);
}
