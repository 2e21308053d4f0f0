/* Translates a communicator's ranks to the world's. The results are kept as an attribute of the
 * communicator, so they are freed with it. */
#include "modules/mpi/wrappers/bytes.h"

#include <pthread.h>
#include <stdlib.h>

struct peer_total *stint_peer_totals;

struct members {
    bool is_within_world;
    int count;
    int world_rank[]; /* For each destination; MPI_UNDEFINED until it is first needed. */
};

static int attribute = MPI_KEYVAL_INVALID;
static pthread_mutex_t creation = PTHREAD_MUTEX_INITIALIZER;

static int free_members(MPI_Comm comm, int key, void *members, void *unused)
{
    (void)comm, (void)key, (void)unused;
    free(members);
    return MPI_SUCCESS;
}

MPI_Group stint_group_of(MPI_Comm comm, bool of_destinations)
{
    MPI_Group group;
    int is_inter = 0;
    PMPI_Comm_test_inter(comm, &is_inter);
    if (is_inter && of_destinations)
        PMPI_Comm_remote_group(comm, &group);
    else
        PMPI_Comm_group(comm, &group);
    return group;
}

static bool group_is_within_world(MPI_Comm comm, bool of_destinations)
{
    MPI_Group group = stint_group_of(comm, of_destinations);
    MPI_Group world = stint_group_of(MPI_COMM_WORLD, false);
    MPI_Group strangers;
    int count = 0;
    PMPI_Group_difference(group, world, &strangers);
    PMPI_Group_size(strangers, &count);
    if (strangers != MPI_GROUP_EMPTY)
        PMPI_Group_free(&strangers);
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
    return count == 0;
}

static bool work_out_is_within_world(MPI_Comm comm)
{
    return group_is_within_world(comm, true) && group_is_within_world(comm, false);
}

static struct members *attached_members(MPI_Comm comm)
{
    struct members *members = NULL;
    int is_set = 0;
    const int key = ACQUIRE(attribute);
    if (key != MPI_KEYVAL_INVALID)
        PMPI_Comm_get_attr(comm, key, &members, &is_set);
    return is_set ? members : NULL;
}

static struct members *attach_members(MPI_Comm comm)
{
    int key = attribute;
    if (key == MPI_KEYVAL_INVALID)
        PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, free_members, &key, NULL);
    PUBLISH(attribute, key);

    int count = 0;
    MPI_Group group = stint_group_of(comm, true);
    if (stint_peer_totals)
        PMPI_Group_size(group, &count);
    PMPI_Group_free(&group);
    struct members *members = malloc(sizeof *members + (size_t)count * sizeof(int));
    if (!members)
        return NULL;
    members->is_within_world = work_out_is_within_world(comm);
    members->count = count;
    for (int i = 0; i < count; i++)
        members->world_rank[i] = MPI_UNDEFINED;
    PMPI_Comm_set_attr(comm, key, members);
    return members;
}

/* Returns what is known of a communicator's members, or null if memory has run out. */
static struct members *members_of(MPI_Comm comm)
{
    struct members *members = attached_members(comm);
    if (members)
        return members;
    pthread_mutex_lock(&creation);
    members = attached_members(comm);
    if (!members)
        members = attach_members(comm);
    pthread_mutex_unlock(&creation);
    return members;
}

int stint_world_rank_of(MPI_Comm comm, int rank)
{
    if (comm == MPI_COMM_WORLD)
        return rank;
    struct members *members = members_of(comm);
    if (!members || rank < 0 || rank >= members->count)
        return NO_PEER;
    int world_rank = LOAD(members->world_rank[rank]);
    if (world_rank == MPI_UNDEFINED) {
        MPI_Group group = stint_group_of(comm, true);
        MPI_Group world = stint_group_of(MPI_COMM_WORLD, false);
        PMPI_Group_translate_ranks(group, 1, &rank, world, &world_rank);
        PMPI_Group_free(&group);
        PMPI_Group_free(&world);
        world_rank = world_rank == MPI_UNDEFINED ? NO_PEER : world_rank;
        STORE(members->world_rank[rank], world_rank);
    }
    return world_rank;
}

bool stint_is_within_world(MPI_Comm comm)
{
    if (comm == MPI_COMM_WORLD)
        return true;
    /* All members must come to one answer, even one that is out of memory. */
    const struct members *members = members_of(comm);
    return members ? members->is_within_world : work_out_is_within_world(comm);
}
