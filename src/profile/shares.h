/* A row's times as one rank has them, and the whole that they are shares of. */
#ifndef STINT_PROFILE_SHARES_H
#define STINT_PROFILE_SHARES_H

#include "profile/profile.h"

/* A run note, set on a profile that was read from text: "summary" has no tree, so no self times,
 * and "merged" has regions with all their calls under one of their parents. */
#define SHAPE_NOTE "shape"

bool stint_has_shape(const struct profile *profile, const char *shape);

/* Over all ranks, in nanoseconds: thread 0's top level, or the longest of another thread's. */
double stint_whole_ns(const struct profile *profile);

/* A part of the threads' total, such as the self time, brought to the scale of the ranks' totals.
 */
static inline double stint_part_over_ranks(const struct merged_stats *stats, enum time part)
{
    return stats->ns[TIME_TOTAL] ? (double)stats->rank_sum_ns *
                                       ((double)stats->ns[part] / (double)stats->ns[TIME_TOTAL])
                                 : 0;
}

static inline double stint_per_rank(const struct merged_stats *stats, double over_ranks)
{
    return stats->ranks ? over_ranks / (double)stats->ranks : 0;
}

#endif
