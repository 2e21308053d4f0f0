/* Describes each communicator when it is made, so that calls need only note its handle. */
#include "modules/mpi/wrappers/rules.h"

#include <stdio.h>

#include "modules/mpi/communicators.h"

/* A program that uses only Sessions has no world. */
static bool has_world;

static void list_members(MPI_Comm comm, struct known_comm *known)
{
    int ranks[MAX_LISTED_MEMBERS];
    int size = 0;
    MPI_Group group = stint_group_of(comm, true);
    MPI_Group world = stint_group_of(MPI_COMM_WORLD, false);
    PMPI_Group_size(group, &size);
    known->size = (uint32_t)size;
    for (int i = 0; i < MAX_LISTED_MEMBERS; i++)
        ranks[i] = i;
    if (size <= MAX_LISTED_MEMBERS)
        PMPI_Group_translate_ranks(group, size, ranks, world, known->world_ranks);
    PMPI_Group_free(&group);
    PMPI_Group_free(&world);
}

void stint_describe_comm(MPI_Comm comm)
{
    if (!has_world || comm == MPI_COMM_NULL)
        return;
    struct known_comm known = {.key = stint_comm_key(comm),
                               .fortran_key = (uint32_t)PMPI_Comm_c2f(comm)};
    char name[MPI_MAX_OBJECT_NAME] = "";
    int length = 0;
    int is_inter = 0;
    PMPI_Comm_test_inter(comm, &is_inter);
    known.is_inter = is_inter != 0;
    PMPI_Comm_get_name(comm, name, &length);
    snprintf(known.name, sizeof known.name, "%.*s", (int)sizeof known.name - 1, name);
    list_members(comm, &known);
    stint_comms_set(&known);
}

void stint_describe_new_comm(struct array comm)
{
    stint_describe_comm(comm.is_fortran ? PMPI_Comm_f2c(*(const MPI_Fint *)comm.start)
                                        : *(const MPI_Comm *)comm.start);
}

void stint_forget_comm(struct array comm)
{
    if (comm.start)
        stint_comms_forget(comm.is_fortran ? *(const uint32_t *)comm.start
                                           : stint_comm_key(*(const MPI_Comm *)comm.start));
}

void stint_envelopes_begin(void)
{
    stint_comms_begin(&(struct mpi_constants){MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_PROC_NULL,
                                              stint_comm_key(MPI_COMM_WORLD),
                                              (uint32_t)PMPI_Comm_c2f(MPI_COMM_WORLD)});
    has_world = true;
    stint_describe_comm(MPI_COMM_SELF);
}
