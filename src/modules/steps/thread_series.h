/* Series as a snapshot has them. There the samples are only the steps in which the region ran, so
 * that the series of successive runs add up. What the region has beyond its series is its rest. */
#ifndef STINT_MODULES_STEPS_THREAD_SERIES_H
#define STINT_MODULES_STEPS_THREAD_SERIES_H

#include "modules/steps/series.h"
#include "profile/reader.h"

/* How many steps a process has ended, and how many bins its series may have. */
struct step_count {
    uint64_t steps;
    uint32_t bins;
};

#define STEP_COUNT_SECTION (&stint_steps_sections[1])

static inline struct step_count stint_step_count(const struct snapshot *snapshot)
{
    const struct step_count *count = stint_section_data(snapshot->sections, STEP_COUNT_SECTION);
    return count ? *count : (struct step_count){0, 0};
}

extern const struct reader stint_steps_reader;

/* Both are false when memory has run out. */
/* If the later run has more steps, it has ended the one that the earlier was in. */
bool stint_end_last_step(struct snapshot *earlier, const struct snapshot *later);
/* Makes a profile's series from that of a region, or from that of the steps themselves. */
bool stint_series_from_snapshot(const struct section_holder *holder, const void *data,
                                void **series);

#endif
