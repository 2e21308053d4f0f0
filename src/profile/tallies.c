/* A profile's metrics, and its rows' tallies of them. */
#include "profile/profile.h"

#include <stdlib.h>
#include <string.h>

/* Where it is, or would go. */
static uint32_t position_of(const struct profile *profile, const char *name)
{
    uint32_t position = 0;
    while (position < profile->metric_count && strcmp(profile->metrics[position].name, name) < 0)
        position++;
    return position;
}

int stint_profile_column(const struct profile *profile, const char *name)
{
    const uint32_t position = position_of(profile, name);
    return position < profile->metric_count && strcmp(profile->metrics[position].name, name) == 0
               ? (int)position
               : NO_COLUMN;
}

static bool insert_column(struct profile *profile, size_t position)
{
    const size_t count = profile->metric_count;
    struct metric *metrics = realloc(profile->metrics, (count + 1) * sizeof *metrics);
    profile->metrics = metrics ? metrics : profile->metrics;
    struct merged_tally *tallies =
        metrics ? calloc(profile->tally_blocks * (count + 1) + 1, sizeof *tallies) : NULL;
    if (!tallies)
        return false;
    for (size_t block = 0; block < profile->tally_blocks; block++)
        for (size_t i = 0; i < count; i++)
            tallies[block * (count + 1) + i + (i >= position)] =
                profile->tallies[block * count + i];
    free(profile->tallies);
    profile->tallies = tallies;
    memmove(&metrics[position + 1], &metrics[position], (count - position) * sizeof *metrics);
    profile->metric_count++;
    return true;
}

bool stint_profile_add_metric(struct profile *profile, const struct metric *metric)
{
    const uint32_t position = position_of(profile, metric->name);
    if (stint_profile_column(profile, metric->name) != NO_COLUMN) {
        stint_metric_join(&profile->metrics[position], metric);
        return true;
    }
    if (!insert_column(profile, position))
        return false;
    profile->metrics[position] = *metric;
    return true;
}

void stint_profile_add_tally(struct profile *profile, struct row *row, int column,
                             const struct merged_tally *tally)
{
    const size_t width = profile->metric_count;
    if (!row->tallies) {
        memset(&profile->tallies[profile->tally_blocks * width], 0, width * sizeof *tally);
        row->tallies = ++profile->tally_blocks;
    }
    stint_tally_merge(&profile->tallies[(row->tallies - 1) * width + (size_t)column], tally);
}

/* Doubles that are not negative have the order of their bits. */
union ratio_bits {
    double ratio;
    uint64_t bits;
};

struct merged_tally stint_tally_of_thread(const struct metric *metric, struct thread_amount amount,
                                          uint32_t rank, uint32_t thread)
{
    const union ratio_bits value = {
        stint_metric_value(metric, amount.numerator, amount.denominator)};
    const struct place place = {metric->form == METRIC_RATIO ? value.bits : amount.total, rank,
                                thread};
    return (struct merged_tally){.total = amount.total,
                                 .self = amount.self,
                                 .threads = 1,
                                 .highest = place,
                                 .lowest = place};
}

uint64_t stint_ratio_bits(double ratio)
{
    return (union ratio_bits){ratio}.bits;
}

double stint_extreme_value(const struct metric *metric, struct place extreme)
{
    return metric->form == METRIC_RATIO ? (union ratio_bits){.bits = extreme.value}.ratio
                                        : stint_metric_value(metric, extreme.value, 0);
}
