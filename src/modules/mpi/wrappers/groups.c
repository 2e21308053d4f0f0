/* Finds the group of a communicator, from what MPI knows locally.
 *
 * Translating all of a large group's ranks can take time that grows with the square of their
 * number. So a group is known by its size and a few of its members, the same ones on each rank. */
#include "modules/mpi/wrappers/groups.h"

#include "base/key.h"

enum { MOST_PROBES = 32 };

bool stint_has_groups;
struct group_slot stint_group_slots[1 << GROUP_SLOT_BITS];

/* Only the thread whose calls are recorded uses these. The world has number 0, and no entry. */
static struct known_group {
    MPI_Group members;
    uint64_t identity;
    int size;
} known[MOST_GROUPS];

static int known_count = 1;
/* Its value is the address of the communicator's entry, or null for NO_GROUP. */
static int attribute = MPI_KEYVAL_INVALID;

static int on_free(MPI_Comm comm, int key, void *value, void *unused)
{
    (void)key, (void)value, (void)unused;
    STORE(stint_group_slot(comm)->comm, 0);
    return MPI_SUCCESS;
}

/* Translates ranks in place. Returns false if the other group lacks any of them. */
static bool translate(MPI_Group from, int count, int *ranks, MPI_Group to)
{
    int translated[MOST_PROBES];
    bool has_all =
        !count || PMPI_Group_translate_ranks(from, count, ranks, to, translated) == MPI_SUCCESS;
    for (int i = 0; has_all && i < count; i++) {
        ranks[i] = translated[i];
        has_all = translated[i] != MPI_UNDEFINED;
    }
    return has_all;
}

/* Gives the ranks in another group of some members that are spread evenly over this one. Returns
 * their number, or 0 if the other lacks any. */
static int probe(const struct known_group *group, MPI_Group other, int ranks[MOST_PROBES])
{
    const int count = group->size < MOST_PROBES ? group->size : MOST_PROBES;
    for (int i = 0; i < count; i++)
        ranks[i] = (int)((int64_t)i * (group->size - 1) / (count - 1));
    return translate(group->members, count, ranks, other) ? count : 0;
}

static bool is_within(const struct known_group *inner, const struct known_group *outer)
{
    int ranks[MOST_PROBES];
    return inner->size <= outer->size && probe(inner, outer->members, ranks);
}

static int add_group(const struct known_group *found, struct group *group, MPI_Group world)
{
    uint32_t within = 0;
    uint32_t around = 0;
    if (known_count == MOST_GROUPS ||
        !translate(found->members, group->child_count, group->children, world) ||
        !translate(found->members, group->parent != NO_RANK_ABOVE, &group->parent, world))
        return NO_GROUP;
    for (int i = 1; i < known_count; i++) {
        within |= (uint32_t)is_within(&known[i], found) << i;
        around |= (uint32_t)is_within(found, &known[i]) << i;
    }
    known[known_count++] = *found;
    return stint_waiting_add_group(group, within, around);
}

static int find_or_add(struct known_group *found, int rank, MPI_Group world)
{
    int ranks[MOST_PROBES];
    const int count = probe(found, world, ranks);
    if (count == 0)
        return NO_GROUP; /* It reaches into another job. */
    found->identity = stint_mix(stint_hash((const char *)ranks, (size_t)count * sizeof *ranks),
                                (uint64_t)found->size);
    for (int i = 1; i < known_count; i++)
        if (known[i].identity == found->identity)
            return i;
    struct group group = stint_group_around(rank, found->size);
    group.identity = found->identity;
    group.stride = ranks[1] - ranks[0];
    return add_group(found, &group, world);
}

static int work_out_group(MPI_Comm comm, int size)
{
    struct known_group found = {.size = size};
    MPI_Group world;
    int rank = 0;
    int world_size = 0;
    const int count_before = known_count;
    PMPI_Comm_size(MPI_COMM_WORLD, &world_size);
    PMPI_Comm_rank(comm, &rank);
    PMPI_Comm_group(comm, &found.members);
    PMPI_Comm_group(MPI_COMM_WORLD, &world);
    int number = NO_GROUP;
    if (size < world_size)
        number = find_or_add(&found, rank, world);
    else if (size == world_size && probe(&found, world, (int[MOST_PROBES]){0}))
        number = WORLD_GROUP;
    PMPI_Group_free(&world);
    if (known_count == count_before)
        PMPI_Group_free(&found.members);
    return number;
}

static int remember(MPI_Comm comm, int group)
{
    STORE(stint_group_slot(comm)->group, group);
    STORE(stint_group_slot(comm)->comm, (uintptr_t)comm);
    return group;
}

static NOINLINE int learn_group(MPI_Comm comm)
{
    const struct known_group *entry = NULL;
    int is_set = 0;
    int is_inter = 0;
    int size = 0;
    PMPI_Comm_test_inter(comm, &is_inter);
    PMPI_Comm_size(comm, &size);
    const bool has_group = !is_inter && size > 1;
    if (has_group ? !stint_waiting_admits_caller() : !stint_waiting_is_owner())
        return NO_GROUP;
    if (comm == MPI_COMM_WORLD || comm == MPI_COMM_SELF) /* These are never freed. */
        return remember(comm, has_group ? WORLD_GROUP : NO_GROUP);
    if (attribute == MPI_KEYVAL_INVALID &&
        PMPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_free, &attribute, NULL) != MPI_SUCCESS)
        return NO_GROUP;
    PMPI_Comm_get_attr(comm, attribute, &entry, &is_set);
    if (is_set)
        return remember(comm, entry ? (int)(entry - known) : NO_GROUP);
    const int group = has_group ? work_out_group(comm, size) : NO_GROUP;
    if (PMPI_Comm_set_attr(comm, attribute, group == NO_GROUP ? NULL : &known[group]) !=
        MPI_SUCCESS)
        return group;
    return remember(comm, group);
}

int stint_learn_group(MPI_Comm comm)
{
    return stint_waiting_is_recording() ? learn_group(comm) : NO_GROUP;
}

void stint_groups_begin(void)
{
    stint_has_groups = stint_waiting_is_recording();
}

void stint_groups_end(void)
{
    for (; known_count > 1; known_count--)
        PMPI_Group_free(&known[known_count - 1].members);
}
