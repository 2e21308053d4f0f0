/* From a snapshot to the profile of one rank. */
#ifndef STINT_PROFILE_RANK_H
#define STINT_PROFILE_RANK_H

#include "profile/profile.h"
#include "profile/snapshot.h"

/* The profile has no notes yet. It is empty, and the result false, when memory has run out. */
bool stint_profile_of_rank(const struct snapshot *snapshot, uint32_t rank, struct profile *profile);

#endif
