/* This finds the row whose uneven times keep ranks waiting longest.
 *
 * A rank that never enters a row need not be idle. It may belong to another component of a coupled
 * model, so what it does in place of the row counts as its part. */
#ifndef STINT_PROFILE_IMBALANCE_H
#define STINT_PROFILE_IMBALANCE_H

#include "profile/profile.h"

struct imbalance {
    const struct row *row; /* A region or a path; null if the run is well balanced. */
    const struct row *region;
    struct place busiest; /* The most time of one rank, outside MPI where that is known. */
    double excess_ns;
    bool is_among_all; /* False if it holds only among the ranks that enter the row. */
};

/* Returns false when memory has run out. */
bool stint_find_imbalance(const struct profile *profile, struct imbalance *worst);

#endif
