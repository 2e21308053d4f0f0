/* Reports each blocking collective call to the waiting module, under the group of its
 * communicator. */
#pragma once

#include "modules/mpi/symbols.h"
#include "modules/waiting/series.h"

enum { GROUP_SLOT_BITS = 6 };

/* A slot remembers a communicator's group until the communicator is freed. */
struct group_slot {
    uintptr_t comm;
    int group;
};

/* This is false unless the job records its waiting. */
extern HIDDEN bool stint_has_groups;
extern HIDDEN struct group_slot stint_group_slots[1 << GROUP_SLOT_BITS];

static ALWAYS_INLINE struct group_slot *stint_group_slot(MPI_Comm comm)
{
    return &stint_group_slots[(uintptr_t)comm * UINT64_C(0x9e3779b97f4a7c15) >>
                              (64 - GROUP_SLOT_BITS)];
}

/* Returns NO_GROUP for a communicator whose calls end no interval. It never communicates. */
int stint_learn_group(MPI_Comm comm);
/* Call these once the job has begun, and at its end. */
void stint_groups_begin(void);
void stint_groups_end(void);

static ALWAYS_INLINE void stint_after_collective(MPI_Comm comm, enum series_kind kind,
                                                 const struct traffic *traffic)
{
    const struct group_slot *slot = stint_group_slot(comm);
    const int group =
        LIKELY(LOAD(slot->comm) == (uintptr_t)comm) ? LOAD(slot->group) : stint_learn_group(comm);
    if (group != NO_GROUP)
        stint_waiting_end_interval(stint_series_number(group, kind), traffic);
}
