/* The one merge that serves threads, ranks and files. */
#ifndef STINT_PROFILE_MERGE_H
#define STINT_PROFILE_MERGE_H

#include "profile/profile.h"

/* The result does not depend on the order or grouping of merges.
 * Returns false, with the rows of `into` as they were, when memory has run out. */
bool stint_profile_merge(struct profile *into, const struct profile *from);

#endif
