#include "profile/ratios.h"

static bool add_ratio(const struct metric *ratio, unsigned number,
                      const struct thread_figures *figures, struct thread_amounts **amounts)
{
    const struct thread_amount wall_time = {.total = figures->ns[TIME_TOTAL]};
    const struct thread_amount *above = stint_amount(*amounts, ratio->numerator);
    const struct thread_amount *below = ratio->denominator == WALL_TIME_METRIC
                                            ? &wall_time
                                            : stint_amount(*amounts, ratio->denominator);
    return !above || !below ||
           stint_amount_add(
               amounts, number,
               (struct thread_amount){.numerator = above->total, .denominator = below->total});
}

bool stint_add_ratios(const struct snapshot *snapshot, struct thread_snapshot *thread)
{
    bool ok = true;
    for (unsigned number = 0; number < MAX_METRICS; number++) {
        if (!stint_uses_metric(snapshot, number) || snapshot->metrics[number].form != METRIC_RATIO)
            continue;
        const struct metric *ratio = &snapshot->metrics[number];
        for (uint32_t i = 0; i < thread->path_count; i++)
            ok &= add_ratio(ratio, number, &thread->paths[i].figures, &thread->paths[i].amounts);
        for (uint32_t i = 0; i < thread->region_count; i++)
            ok &=
                add_ratio(ratio, number, &thread->regions[i].figures, &thread->regions[i].amounts);
    }
    return ok;
}
