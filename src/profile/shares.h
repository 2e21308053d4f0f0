/* These functions give a row's times as one rank has them, and the whole that they are shares
 * of. */
#pragma once

#include "profile/profile.h"

/* A profile that was read from text may have this note. The shape "summary" has no tree, and so no
 * self times. The shape "merged" has all calls of a region under one of its parents. */
#define SHAPE_NOTE "shape"

bool stint_has_shape(const struct profile *profile, const char *shape);

/* Returns the whole time in nanoseconds, summed over ranks. That is thread 0's top level, or the
 * longest path if that takes more. */
double stint_whole_ns(const struct profile *profile);

/* Brings a part of the threads' total, such as the self time, to the scale of the ranks' totals.
 * Self time that a worker's row accounts for is left out, so that shares add up. */
static inline double stint_part_over_ranks(const struct merged_stats *stats, enum time part)
{
    const stint_wide covered = part == TIME_SELF ? stats->ns[TIME_COVERED] : 0;
    const stint_wide ns = stats->ns[part] > covered ? stats->ns[part] - covered : 0;
    return stats->ns[TIME_TOTAL]
               ? (double)stats->rank_sum_ns * ((double)ns / (double)stats->ns[TIME_TOTAL])
               : 0;
}

static inline double stint_per_rank(const struct merged_stats *stats, double over_ranks)
{
    return stats->ranks ? over_ranks / (double)stats->ranks : 0;
}

/* This finds the row whose uneven times keep ranks waiting longest.
 *
 * A rank that never enters a row need not be idle. It may belong to another component of a coupled
 * model, so what it does in place of the row counts as its part. */

struct imbalance {
    const struct row *row; /* A region or a path; null if the run is well balanced. */
    const struct row *region;
    struct place busiest; /* The most time of one rank, outside MPI where that is known. */
    double excess_ns;
    bool is_among_all; /* False if it holds only among the ranks that enter the row. */
};

/* Returns false when memory has run out. */
bool stint_find_imbalance(const struct profile *profile, struct imbalance *worst);
