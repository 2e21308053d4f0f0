/* A series is the sequence of like events that all ranks of a group go through in one order, such
 * as their synchronising collective calls. So event number k is the same event on each rank, and
 * the intervals between the events can be compared at the end, with no message before then.
 *
 * A group is a set of ranks, however many communicators it has. The MPI wrappers find the groups,
 * and report the calls. */
#pragma once

#include "modules/mpi/traffic.h"

enum { MOST_GROUPS = 16, WORLD_GROUP = 0, NO_GROUP = -1, NO_RANK_ABOVE = -1, MOST_CHILDREN = 31 };

/* All ranks leave a synchronising call together. A rank may leave a loose event, such as a
 * broadcast or the end of a step, before others have come to it. */
enum series_kind { SYNCHRONISING, LOOSE, STEPS /* Only the world has these. */, SERIES_KINDS };
enum { MOST_SERIES = 2 * MOST_GROUPS + 1 };

static inline unsigned stint_series_number(int group, enum series_kind kind)
{
    return kind == STEPS ? MOST_SERIES - 1 : 2 * (unsigned)group + kind;
}

/* A rank knows only its neighbours in a binomial tree over the group, by their world ranks. */
struct group {
    uint64_t identity; /* This and the next two are the same on all of its ranks. */
    int size;
    int stride; /* Groups of one size and stride seldom overlap, so they can confer at once. */
    int parent, child_count;
    int children[MOST_CHILDREN];
};

/* Returns a group that has its neighbours by their ranks in the group itself. */
static inline struct group stint_group_around(int rank, int size)
{
    struct group group = {.size = size, .parent = rank ? rank & (rank - 1) : NO_RANK_ABOVE};
    for (int64_t distance = 1; !(rank & distance) && rank + distance < size; distance *= 2)
        group.children[group.child_count++] = (int)(rank + distance);
    return group;
}

/* Only the calls of the thread that started MPI are recorded. It is the recording's owner. */
EXPORT bool stint_waiting_is_recording(void);
EXPORT bool stint_waiting_is_owner(void);
/* This is stint_waiting_is_owner for a thread that has made a collective call. After another
 * thread's call the order of the calls is unknown, so the recording is given up. */
EXPORT bool stint_waiting_admits_caller(void);
/* Adds a group, and returns its number, or NO_GROUP if there is no room. The masks have a bit for
 * each earlier group whose ranks it includes, and for each that includes its ranks. */
EXPORT int stint_waiting_add_group(const struct group *group, uint32_t within, uint32_t around);
/* Ends an interval after a collective call. The traffic is null if the call was not timed. */
EXPORT void stint_waiting_end_interval(unsigned series, const struct traffic *traffic);

/* This is what a rank brings to the end of the job, beside the accounts and the log. */
struct recording {
    struct group groups[MOST_GROUPS];
    int group_count;
    uint64_t events[MOST_SERIES];
    uint64_t
        measured_ns[MOST_SERIES]; /* The length of its intervals, whether they were kept or not. */
    int thread_number;
};
