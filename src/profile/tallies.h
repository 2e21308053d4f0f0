/* A profile's metrics, and its rows' tallies of them. */
#ifndef STINT_PROFILE_TALLIES_H
#define STINT_PROFILE_TALLIES_H

#include "profile/amounts.h"
#include "profile/profile.h"

enum { NO_COLUMN = -1 };

/* A metric's position in the profile. */
int stint_profile_column(const struct profile *profile, const char *name);
/* Adds it if its name is new, which gives up any room reserved for tallies. False when memory has
 * run out. */
bool stint_profile_add_metric(struct profile *profile, const struct metric *metric);
/* Within reserved room. */
void stint_profile_add_tally(struct profile *profile, struct row *row, int column,
                             const struct tally *tally);

struct tally stint_tally_of_thread(const struct metric *metric, struct amount amount, uint32_t rank,
                                   uint32_t thread);
/* A ratio as the value of an extreme. */
uint64_t stint_ratio_bits(double ratio);
/* In the metric's own unit. */
double stint_extreme_value(const struct metric *metric, struct place extreme);

/* Null if no thread measured it. */
static inline const struct tally *stint_row_tally(const struct profile *profile,
                                                  const struct row *row, int column)
{
    if (!row->tallies || column == NO_COLUMN)
        return NULL;
    const struct tally *tally =
        &profile->tallies[(size_t)(row->tallies - 1) * profile->metric_count + (size_t)column];
    return tally->threads ? tally : NULL;
}

#endif
