/* Makes each collective call, and says how many bytes it should count. */
#include <stddef.h>

#include "ledger.h"

/* MPICH 3 checks some types that the standard calls ignored, so it gets one of the wrong size. */
#if defined(MPICH_NUMVERSION) && MPICH_NUMVERSION < 40000000
#define NO_TYPE MPI_DOUBLE
#else
#define NO_TYPE MPI_DATATYPE_NULL
#endif

#ifdef HAS_MPI_4_CALLS
#define PERSISTENT(name, sent, received, ...) \
    SIZED(name##_init, 0, 0, __VA_ARGS__, MPI_INFO_NULL, &request); \
    start_and_free(sent, received)
#else
#define PERSISTENT(...)
#endif

/* The blocking form and the non-blocking one, after the persistent one where there is such. */
#define BOTH(name, posted_name, sent, received, ...) \
    PERSISTENT(name, sent, received, __VA_ARGS__); \
    SIZED(name, sent, received, __VA_ARGS__); \
    SIZED(posted_name, sent, received, __VA_ARGS__, &request); \
    PLAIN(Wait, &request, MPI_STATUS_IGNORE)

static MPI_Request request;
static int out[64], in[64];
static const count_type counts[] = {1, 2, 4, 8};
static const place_type places[] = {0, 8, 16, 32}, byte_places[] = {0, 64, 128, 192};

#ifdef HAS_MPI_4_CALLS
/* Intel MPI 2021.17 fails at the second start of a scatter, so each request has only one. */
static void start_and_free(int sent, int received)
{
    CALL(Start, sent, received, &request);
    PLAIN(Wait, &request, MPI_STATUS_IGNORE);
    PLAIN(Request_free, &request);
}
#endif

/* Arguments that matter only at the root are null elsewhere, and the reverse. */
static void rooted(MPI_Comm comm)
{
    const bool is_root = rank == ROOT;
    const int own = 4 * (int)counts[rank], others = 4 * (1 + 4);
    MPI_Datatype root_type = is_root ? MPI_INT : NO_TYPE, member_type = is_root ? NO_TYPE : MPI_INT;
    const count_type *root_counts = is_root ? counts : NULL;
    const place_type *root_places = is_root ? places : NULL;
    void *member_buffer = is_root ? MPI_IN_PLACE : out;
    BOTH(Bcast, Ibcast, is_root ? 12 : 0, is_root ? 0 : 12, out, 3, MPI_INT, ROOT, comm);
    BOTH(Reduce, Ireduce, is_root ? 0 : 12, is_root ? 12 : 0, member_buffer, in, 3, MPI_INT,
         MPI_SUM, ROOT, comm);
    BOTH(Gather, Igather, is_root ? 0 : 8, is_root ? 16 : 0, member_buffer, 2, member_type, in, 2,
         root_type, ROOT, comm);
    BOTH(Scatter, Iscatter, is_root ? 16 : 0, is_root ? 0 : 8, in, 2, root_type, member_buffer, 2,
         member_type, ROOT, comm);
    BOTH(Gatherv, Igatherv, is_root ? 0 : own, is_root ? others : 0, out, counts[rank], MPI_INT, in,
         root_counts, root_places, root_type, ROOT, comm);
    BOTH(Scatterv, Iscatterv, is_root ? others : 0, is_root ? 0 : own, in, root_counts, root_places,
         root_type, out, counts[rank], MPI_INT, ROOT, comm);
}

static void among_all(MPI_Comm comm)
{
    const int own = 4 * (int)counts[rank], others = 4 * 7 - own;
    const count_type mine[] = {counts[rank], counts[rank], counts[rank]}, twos[] = {2, 2, 2};
    MPI_Datatype by_source[] = {MPI_CHAR, MPI_SHORT, MPI_INT};
    MPI_Datatype my_type[] = {by_source[rank], by_source[rank], by_source[rank]};
    BOTH(Allgather, Iallgather, 8, 16, out, 2, MPI_INT, in, 2, MPI_INT, comm);
    BOTH(Allgather, Iallgather, 8, 16, MPI_IN_PLACE, 99, NO_TYPE, in, 2, MPI_INT, comm);
    BOTH(Allgatherv, Iallgatherv, own, others, MPI_IN_PLACE, 0, NO_TYPE, in, counts, places,
         MPI_INT, comm);
    BOTH(Alltoall, Ialltoall, 16, 16, out, 2, MPI_INT, in, 8, MPI_BYTE, comm);
    BOTH(Alltoallv, Ialltoallv, 2 * own, others, out, mine, places, MPI_INT, in, counts, places,
         MPI_INT, comm);
    BOTH(Alltoallv, Ialltoallv, 16, 16, MPI_IN_PLACE, NULL, NULL, NO_TYPE, in, twos, places,
         MPI_INT, comm);
    BOTH(Alltoallw, Ialltoallw, 4 << rank, 14 - (2 << rank), out, twos, byte_places, my_type, in,
         twos, byte_places, by_source, comm);
    BOTH(Allreduce, Iallreduce, 12, 12, MPI_IN_PLACE, in, 3, MPI_INT, MPI_SUM, comm);
    BOTH(Allreduce, Iallreduce, 0, 0, out, in, 0, MPI_INT, MPI_SUM, comm);
    BOTH(Scan, Iscan, 12, 12, out, in, 3, MPI_INT, MPI_SUM, comm);
    BOTH(Exscan, Iexscan, 12, rank ? 12 : 0, out, in, 3, MPI_INT, MPI_SUM, comm);
    BOTH(Reduce_scatter, Ireduce_scatter, others, own, out, in, counts, MPI_INT, MPI_SUM, comm);
    BOTH(Reduce_scatter_block, Ireduce_scatter_block, 16, 8, out, in, 2, MPI_INT, MPI_SUM, comm);
#ifdef HAS_MPI_4_CALLS
    PLAIN(Barrier_init, comm, MPI_INFO_NULL, &request);
    start_and_free(0, 0);
    SIZED(Allreduce_init, 0, 0, out, in, 3, MPI_INT, MPI_SUM, comm, MPI_INFO_NULL, &request);
    CALL(Startall, 12, 12, 1, &request);
    PLAIN(Wait, &request, MPI_STATUS_IGNORE);
    start_and_free(12, 12);
#endif
    PLAIN(Barrier, comm);
    PLAIN(Ibarrier, comm, &request);
    PLAIN(Wait, &request, MPI_STATUS_IGNORE);

    const int sum = rank + 1;
    CALL(Allreduce, 4, 4, &sum, in, 1, MPI_INT, MPI_SUM, comm);
    CHECK(in[0] == 6);
}

/* Rank 0 faces ranks 1 and 2. */
static void between_groups(void)
{
    MPI_Comm side, comm;
    PMPI_Comm_split(MPI_COMM_WORLD, rank == 0, rank, &side);
    PMPI_Intercomm_create(side, 0, MPI_COMM_WORLD, rank == 0, 0, &comm);
    const int alone = rank == 0 ? MPI_ROOT : 0;
    const int paired = rank == 0 ? 0 : rank == 1 ? MPI_ROOT : MPI_PROC_NULL;
    const int facing = rank == 0 ? 2 : 1;
    BOTH(Bcast, Ibcast, rank == 1 ? 12 : 0, rank == 0 ? 12 : 0, out, 3, MPI_INT, paired, comm);
    BOTH(Gather, Igather, rank ? 8 : 0, rank ? 0 : 16, out, 2, rank ? MPI_INT : NO_TYPE, in, 2,
         rank ? NO_TYPE : MPI_INT, alone, comm);
    BOTH(Allgather, Iallgather, 8, 8 * facing, out, 2, MPI_INT, in, 2, MPI_INT, comm);
    BOTH(Alltoall, Ialltoall, 8 * facing, 8 * facing, out, 2, MPI_INT, in, 2, MPI_INT, comm);
    PMPI_Comm_free(&comm);
    PMPI_Comm_free(&side);
}

/* Each rank sends blocks of two ints to `targets` neighbours, and gets them from `sources`. */
static void with_neighbours(MPI_Comm comm, int targets, int sources)
{
    const count_type twos[] = {2, 2};
    const MPI_Aint addresses[] = {0, 64};
    MPI_Datatype types[] = {MPI_INT, MPI_INT};
    const int once = targets ? 8 : 0, sent = 8 * targets, received = 8 * sources;
    BOTH(Neighbor_allgather, Ineighbor_allgather, once, received, out, 2, MPI_INT, in, 2, MPI_INT,
         comm);
    BOTH(Neighbor_allgatherv, Ineighbor_allgatherv, once, received, out, 2, MPI_INT, in, twos,
         places, MPI_INT, comm);
    BOTH(Neighbor_alltoall, Ineighbor_alltoall, sent, received, out, 2, MPI_INT, in, 2, MPI_INT,
         comm);
    BOTH(Neighbor_alltoallv, Ineighbor_alltoallv, sent, received, out, twos, places, MPI_INT, in,
         twos, places, MPI_INT, comm);
    BOTH(Neighbor_alltoallw, Ineighbor_alltoallw, sent, received, out, twos, addresses, types, in,
         twos, addresses, types, comm);
    PMPI_Comm_free(&comm);
}

static void neighbourhoods(void)
{
    const int on_a_line = rank == 1 ? 2 : 1, weights[] = {1, 1};
    MPI_Comm comm;
    PMPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){RANKS}, (int[]){0}, 0, &comm);
    with_neighbours(comm, on_a_line, on_a_line);
    PMPI_Graph_create(MPI_COMM_WORLD, RANKS, (int[]){1, 3, 4}, (int[]){1, 0, 2, 1}, 0, &comm);
    with_neighbours(comm, on_a_line, on_a_line);
    PMPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, rank ? 1 : 0, (int[]){0}, weights, rank ? 0 : 2,
                                    (int[]){1, 2}, weights, MPI_INFO_NULL, 0, &comm);
    with_neighbours(comm, rank ? 0 : 2, rank ? 1 : 0);
}

/* MPI gives each of these the handle of the last, but the root is another rank. */
static void on_reused_handles(void)
{
    for (int root = 0; root < RANKS; root++) {
        MPI_Comm comm;
        PMPI_Comm_split(MPI_COMM_WORLD, 0, rank != root, &comm);
        SIZED(Bcast, rank == root ? 4 : 0, rank == root ? 0 : 4, out, 1, MPI_INT, 0, comm);
        PMPI_Comm_free(&comm);
    }
}

void collectives(void)
{
    on_reused_handles();
    rooted(MPI_COMM_WORLD);
    among_all(MPI_COMM_WORLD);
    between_groups();
    neighbourhoods();
}
