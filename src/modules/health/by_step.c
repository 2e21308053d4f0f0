/* This file keeps a rank's health, or a job's, in a fixed number of bins of steps. */
#include "modules/health/ranks.h"
#include "modules/steps/series.h"

static unsigned shift_for(uint64_t count)
{
    return stint_shift_for(count, HEALTH_BINS - 1);
}

static uint32_t bin_of(uint64_t step, unsigned shift)
{
    return (uint32_t)stint_bins_for(step, shift);
}

uint32_t stint_health_bin_count(const struct health_steps *steps)
{
    return steps->count ? bin_of(steps->count, shift_for(steps->count)) + 1 : 0;
}

struct step_span stint_health_bin_span(const struct health_steps *steps, uint32_t bin)
{
    const unsigned shift = shift_for(steps->count);
    return (struct step_span){bin ? ((uint64_t)(bin - 1) << shift) + 2 : 1,
                              stint_min(((uint64_t)bin << shift) + 1, steps->count)};
}

void stint_health_bin_add(uint64_t into[STEP_FIGURES], const uint64_t from[STEP_FIGURES])
{
    for (int i = 0; i < STEP_FIGURES; i++)
        into[i] =
            i == HEALTH_PEAK ? stint_max(into[i], from[i]) : stint_saturating_sum(into[i], from[i]);
}

/* The bins of `into` must be at least as wide as those of `from`. */
static void add_bins(struct health_steps *into, const struct health_steps *from)
{
    const unsigned shift = shift_for(into->count);
    const uint32_t count = stint_health_bin_count(from);
    for (uint32_t bin = 0; bin < count; bin++)
        stint_health_bin_add(into->bins[bin_of(stint_health_bin_span(from, bin).first, shift)],
                             from->bins[bin]);
}

static void extend(struct health_steps *steps, uint64_t count)
{
    if (shift_for(count) > shift_for(steps->count)) {
        struct health_steps wider = {.count = count};
        add_bins(&wider, steps);
        *steps = wider;
    }
    steps->count = stint_max(steps->count, count);
}

void stint_health_steps_merge(struct health_steps *into, const struct health_steps *from)
{
    extend(into, from->count);
    add_bins(into, from);
}

void stint_health_steps_spread(struct health_steps *steps, struct step_span span,
                               const uint64_t figures[STEP_FIGURES])
{
    extend(steps, span.last);
    const unsigned shift = shift_for(steps->count);
    const uint64_t length = span.last - span.first + 1;
    for (uint64_t done = 0; done < length;) {
        const uint32_t bin = bin_of(span.first + done, shift);
        const uint64_t next =
            stint_min(stint_health_bin_span(steps, bin).last, span.last) - span.first + 1;
        uint64_t part[STEP_FIGURES];
        for (int i = 0; i < STEP_FIGURES; i++)
            part[i] = (uint64_t)((stint_wide)figures[i] * next / length -
                                 (stint_wide)figures[i] * done / length);
        part[HEALTH_PEAK] = figures[HEALTH_PEAK];
        stint_health_bin_add(steps->bins[bin], part);
        done = next;
    }
}
