/* A series holds a region's times over the steps, on any set of threads. Merging is exact,
 * associative and commutative, since bins begin at multiples of their width. */
#pragma once

#include "modules/steps/step_record.h"
#include "profile/profile.h"
#include "profile/reader.h"

/* A bin sums up some neighbouring steps. A sample is one of them on one thread. */
struct bin {
    stint_wide ns;
    uint64_t samples, calls, longest_call_ns;
    uint64_t least_ns;
    struct place most;
};

struct slow_step {
    uint64_t number;
    struct place time;
    uint64_t calls, longest_call_ns;
    uint64_t usual_ns; /* What the steps around it took on that thread. */
};

/* A series is one block from malloc. Its first step, bins and rest add up to the region's total. */
struct series {
    uint64_t steps; /* It is 1 for a region that ran in no later step. */
    uint32_t shift; /* Bins are 2^shift steps wide, and begin with step 2. */
    uint32_t bin_count, slow_count;
    struct bin first;
    struct bin rest;                         /* What came after the last step. */
    struct slow_step slowest[SLOWEST_STEPS]; /* From step 2 on, with the slowest first. */
    struct bin bins[];
};

extern const struct section stint_steps_sections[];
#define SERIES_SECTION (&stint_steps_sections[0])

/* These return null if there are no steps. A profile's own series is that of the steps themselves,
 * with a sample per rank. */
static inline struct series *stint_series_in(const struct section_list *sections)
{
    return stint_section_data(sections, SERIES_SECTION);
}

static inline struct series *stint_series_of(const struct row *region)
{
    return stint_series_in(region->sections);
}

static inline struct series *stint_steps_of(const struct profile *profile)
{
    return stint_series_in(profile->sections);
}

static inline uint64_t stint_bins_for(uint64_t steps, unsigned shift)
{
    return steps > 1 ? ((steps - 2) >> shift) + 1 : 0;
}

static inline uint64_t stint_first_step_of(const struct series *series, uint32_t bin)
{
    return ((uint64_t)bin << series->shift) + 2;
}

static inline uint64_t stint_steps_in(const struct series *series, uint32_t bin)
{
    return stint_min(UINT64_C(1) << series->shift,
                     series->steps - stint_first_step_of(series, bin) + 1);
}

static inline double stint_bin_mean(const struct bin *bin)
{
    return bin->samples ? (double)bin->ns / (double)bin->samples : 0;
}

/* Returns the least shift at which the steps fit into so many bins. */
unsigned stint_shift_for(uint64_t steps, uint32_t most_bins);

/* These return null when memory has run out. One of the two to be merged may be null. */
struct series *stint_series_new(uint64_t steps, unsigned shift);
struct series *stint_series_merged(const struct series *a, const struct series *b);

void stint_bin_merge(struct bin *into, const struct bin *from);
void stint_series_add_slow_step(struct series *series, const struct slow_step *step);
/* Returns the sum of the bins, which hold all steps but the first. */
struct bin stint_later_steps(const struct series *series);
/* Sorts the values and returns the middle one, the lower of two, or 0 if there are none. */
double stint_median(double *values, size_t count);

/* The rest of this header is about series in a snapshot. There the samples are only the steps in
 * which the region ran, so that the series of successive runs add up. What the region has beyond
 * its series is its rest. */

/* This says how many steps a process has ended, and how many bins its series may have. */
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

/* The next two functions return false when memory has run out. */
/* Closes the step that the earlier snapshot was in, if the later one shows that it has ended. */
bool stint_end_last_step(struct snapshot *earlier, const struct snapshot *later);
/* Makes a profile's series from that of a region, or from that of the steps themselves. */
bool stint_series_from_snapshot(const struct section_holder *holder, const void *data,
                                void **series);
