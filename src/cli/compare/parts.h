/* A run's time has a few parts, which tell whether the program or its surroundings changed. */
#pragma once

#include "profile/profile.h"

enum part { PART_WORK, PART_WAITING, PART_TRANSFER, PART_FILES, PART_HOST, PART_KINDS };

/* The parts add up to the ranks' mean wall time. A profile without health has none. */
struct parts {
    double ns[PART_KINDS];
    bool is_known;
    bool splits_mpi; /* Otherwise all of the time in MPI counts as waiting. */
};

struct parts parts_of(const struct profile *profile);
/* Returns the median of each part, over the runs that have parts. */
struct parts median_parts(const struct parts *parts, size_t count);
/* Names the parts that account for the difference, the largest first, as in "I/O (+2.1 s)". The
 * text is from malloc, or null if no part differs notably. */
char *changed_parts(struct parts before, struct parts after);
