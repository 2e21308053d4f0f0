/* The one merge that serves threads, ranks and files, and the making of a rank's profile by it. */
#ifndef STINT_PROFILE_MERGE_H
#define STINT_PROFILE_MERGE_H

#include "profile/profile.h"
#include "profile/snapshot.h"

/* The result does not depend on the order or grouping of merges.
 * Returns false, with the rows of `into` as they were, when memory has run out. */
bool stint_profile_merge(struct profile *into, const struct profile *from);

/* The profile has no notes yet. It is empty, and the result false, when memory has run out. */
bool stint_profile_of_rank(const struct snapshot *snapshot, uint32_t rank, struct profile *profile);

#endif
