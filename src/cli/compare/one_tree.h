/* A profile that was made without following OpenMP's teams has its workers' paths at the top level.
 * These functions let it be compared with one that has them under the paths that forked. */
#pragma once

#include "profile/profile.h"

bool has_one_tree(const struct profile *profile);
bool has_workers_apart(const struct profile *profile);

/* Moves the workers' paths to where the guide, which has one tree, has them. Returns false, and
 * changes nothing, if the guide has one of them in several places, since its time cannot be split.
 */
bool join_workers(struct profile *profile, const struct profile *guide);
