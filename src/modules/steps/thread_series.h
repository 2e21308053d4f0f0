/* Series as a snapshot has them. There the samples are only the steps in which the region ran, so
 * that the series of successive runs add up. What the region has beyond its series is its rest. */
#ifndef STINT_MODULES_STEPS_THREAD_SERIES_H
#define STINT_MODULES_STEPS_THREAD_SERIES_H

#include "profile/snapshot.h"

/* All are false when memory has run out. */
bool stint_read_whole_steps(const struct source *source, struct snapshot *snapshot);
bool stint_read_steps(const struct source *source, const struct tree *tree,
                      const struct snapshot *snapshot, struct thread_snapshot *thread);
/* A later run has ended the step that this one was in. */
bool stint_snapshot_end_step(struct snapshot *snapshot, uint32_t most_bins);

/* Sets a profile's series from a region's, or without a region from that of the steps themselves.
 * It is null where there is none. */
bool stint_series_of_thread(const struct snapshot *snapshot, const struct snapshot_region *region,
                            struct place where, struct series **series);

#endif
