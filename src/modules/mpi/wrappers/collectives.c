/* The rules that count the bytes of collectives.
 *
 * A collective counts the bytes of this rank's buffers that go to, or come from, other ranks. Each
 * byte counts once, however many ranks it reaches, and whatever route MPI gives it. */
#include <limits.h>

#include "modules/mpi/wrappers/bytes.h"
#include "modules/mpi/wrappers/lookups.h"

enum { NO_RANK = -1 };

/* A collective's partners are the ranks that the caller exchanges data with. On an
 * intercommunicator the caller is not among them. */
struct partners {
    int count, self;
};

static ALWAYS_INLINE struct partners partners_in(MPI_Comm comm)
{
    const struct shape *shape = stint_shape(comm);
    return shape->remote_size ? (struct partners){shape->remote_size, NO_RANK}
                              : (struct partners){shape->size, shape->rank};
}

static MPI_Count count_at(const struct blocks *blocks, int i)
{
    if (!blocks->counts.start)
        return blocks->count;
    return blocks->counts.is_large ? ((const MPI_Count *)blocks->counts.start)[i]
                                   : ((const int *)blocks->counts.start)[i];
}

static uint64_t block_bytes(const struct blocks *blocks, int i)
{
    const MPI_Count count = count_at(blocks, i);
    const struct array types = blocks->types;
    if (!types.start || count <= 0)
        return stint_bytes(count, blocks->type);
    return stint_bytes(count, types.is_fortran ? PMPI_Type_f2c(((const MPI_Fint *)types.start)[i])
                                               : ((const MPI_Datatype *)types.start)[i]);
}

static void add_blocks(struct traffic *traffic, enum direction direction,
                       const struct blocks *blocks, struct partners partners)
{
    const int others = partners.count - (partners.self != NO_RANK);
    if (others == 0)
        return;
    uint64_t bytes = 0;
    MPI_Count elements = blocks->counts.start ? 0 : blocks->count * others;
    for (int i = 0; blocks->counts.start && i < partners.count; i++) {
        if (i != partners.self && blocks->types.start)
            bytes += block_bytes(blocks, i);
        else if (i != partners.self)
            elements += count_at(blocks, i);
    }
    stint_traffic_add(traffic, direction, bytes + stint_bytes(elements, blocks->type));
}

void stint_gather(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                  struct blocks at_root, int root, MPI_Comm comm)
{
    if (stint_is_root(comm, root))
        add_blocks(traffic, RECEIVED, &at_root, partners_in(comm));
    else if (root != MPI_PROC_NULL)
        stint_traffic_add(traffic, SENT, stint_bytes(count, type));
}

void stint_scatter(struct traffic *traffic, struct blocks at_root, MPI_Count count,
                   MPI_Datatype type, int root, MPI_Comm comm)
{
    if (stint_is_root(comm, root))
        add_blocks(traffic, SENT, &at_root, partners_in(comm));
    else if (root != MPI_PROC_NULL)
        stint_traffic_add(traffic, RECEIVED, stint_bytes(count, type));
}

void stint_allgather(struct traffic *traffic, bool is_in_place, MPI_Count count, MPI_Datatype type,
                     struct blocks received, MPI_Comm comm)
{
    const struct partners partners = partners_in(comm);
    if (partners.count > 1 || partners.self == NO_RANK)
        stint_traffic_add(traffic, SENT,
                          is_in_place && partners.self != NO_RANK
                              ? block_bytes(&received, partners.self)
                              : stint_bytes(count, type));
    add_blocks(traffic, RECEIVED, &received, partners);
}

void stint_alltoall(struct traffic *traffic, bool is_in_place, struct blocks sent,
                    struct blocks received, MPI_Comm comm)
{
    const struct partners partners = partners_in(comm);
    add_blocks(traffic, SENT, is_in_place ? &received : &sent, partners);
    add_blocks(traffic, RECEIVED, &received, partners);
}

void stint_exscan(struct traffic *traffic, MPI_Count count, MPI_Datatype type, MPI_Comm comm)
{
    const uint64_t bytes = stint_bytes(count, type);
    stint_traffic_add(traffic, SENT, bytes);
    if (stint_shape(comm)->rank > 0)
        stint_traffic_add(traffic, RECEIVED, bytes);
}

/* The blocks are those of the caller's own group, even on an intercommunicator. */
void stint_reduce_scatter(struct traffic *traffic, struct blocks blocks, MPI_Comm comm)
{
    const struct shape *shape = stint_shape(comm);
    const int rank = shape->rank;
    const struct partners partners = {shape->size, shape->remote_size ? NO_RANK : rank};
    add_blocks(traffic, SENT, &blocks, partners);
    if (partners.count > 1 || partners.self == NO_RANK)
        stint_traffic_add(traffic, RECEIVED, block_bytes(&blocks, rank));
}

/* These are a rank's neighbours in one direction. A grid has slots for neighbours beyond its edges
 * too. */
struct neighbours {
    MPI_Comm grid; /* MPI_COMM_NULL for a graph. */
    int slots;
};

static struct neighbours neighbours_in(MPI_Comm comm, enum direction direction)
{
    int topology = MPI_UNDEFINED;
    int degree[DIRECTIONS] = {0, 0};
    int is_weighted = 0;
    PMPI_Topo_test(comm, &topology);
    if (topology == MPI_CART) {
        PMPI_Cartdim_get(comm, &degree[direction]);
        return (struct neighbours){comm, 2 * degree[direction]};
    }
    if (topology == MPI_GRAPH)
        PMPI_Graph_neighbors_count(comm, stint_shape(comm)->rank, &degree[direction]);
    else if (topology == MPI_DIST_GRAPH)
        PMPI_Dist_graph_neighbors_count(comm, &degree[RECEIVED], &degree[SENT], &is_weighted);
    return (struct neighbours){MPI_COMM_NULL, degree[direction]};
}

static bool is_occupied(struct neighbours neighbours, int slot)
{
    int sides[2] = {0, 0};
    if (neighbours.grid != MPI_COMM_NULL)
        PMPI_Cart_shift(neighbours.grid, slot / 2, 1, &sides[0], &sides[1]);
    return sides[slot % 2] != MPI_PROC_NULL;
}

/* Counts the blocks of the first `at_most` neighbours that exist. */
static void add_neighbours(struct traffic *traffic, enum direction direction,
                           const struct blocks *blocks, MPI_Comm comm, int at_most)
{
    const struct neighbours neighbours = neighbours_in(comm, direction);
    uint64_t bytes = 0;
    int found = 0;
    for (int slot = 0; slot < neighbours.slots && found < at_most; slot++) {
        if (is_occupied(neighbours, slot)) {
            bytes += block_bytes(blocks, slot);
            found++;
        }
    }
    if (found)
        stint_traffic_add(traffic, direction, bytes);
}

void stint_neighbor_allgather(struct traffic *traffic, MPI_Count count, MPI_Datatype type,
                              struct blocks received, MPI_Comm comm)
{
    const struct blocks sent = stint_same(count, type);
    add_neighbours(traffic, SENT, &sent, comm, 1);
    add_neighbours(traffic, RECEIVED, &received, comm, INT_MAX);
}

void stint_neighbor_alltoall(struct traffic *traffic, struct blocks sent, struct blocks received,
                             MPI_Comm comm)
{
    add_neighbours(traffic, SENT, &sent, comm, INT_MAX);
    add_neighbours(traffic, RECEIVED, &received, comm, INT_MAX);
}
