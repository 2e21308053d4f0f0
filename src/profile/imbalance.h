/* Finding the row whose uneven times keep ranks waiting longest.
 *
 * A rank that never enters a row is not idle for that. It may belong to another component of a
 * coupled model, so what it does in place of the row counts as its part. */
#ifndef STINT_PROFILE_IMBALANCE_H
#define STINT_PROFILE_IMBALANCE_H

#include "profile/profile.h"

struct imbalance {
    const struct row *row; /* A region or a path; null if the run is well balanced. */
    const struct row *region;
    struct place busiest; /* Outside MPI, where that is known. */
    double excess_ns;
    bool is_among_all; /* Or else only among the ranks that enter it. */
};

/* False when memory has run out. */
bool stint_find_imbalance(const struct profile *profile, struct imbalance *worst);

#endif
