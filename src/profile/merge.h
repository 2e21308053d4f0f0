/* One merge serves threads, ranks and files. It also makes a rank's profile from its snapshot. */
#pragma once

#include "profile/profile.h"
#include "profile/snapshot.h"

/* The result does not depend on the order or grouping of merges.
 * Returns false, with the rows of `into` as they were, when memory has run out. */
bool stint_profile_merge(struct profile *into, const struct profile *from);

/* Makes a profile that has no notes yet. When memory has run out it is empty, and the result is
 * false. */
bool stint_profile_of_rank(const struct snapshot *snapshot, uint32_t rank, struct profile *profile);
