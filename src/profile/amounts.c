/* This file adds up one thread's amounts of the metrics, in arrays that grow as needed. */
#include "profile/figures.h"

#include <stdlib.h>
#include <string.h>

static size_t length_of(const struct thread_amounts *amounts)
{
    return amounts ? MAX_METRICS - (size_t)__builtin_clzll(amounts->measured) : 0;
}

bool stint_amount_add(struct thread_amounts **sum, unsigned metric, struct thread_amount more)
{
    const size_t length = length_of(*sum);
    if (metric >= length) {
        struct thread_amounts *longer = realloc(*sum, sizeof *longer + (metric + 1) * sizeof more);
        if (!longer)
            return false;
        if (length == 0)
            longer->measured = 0;
        memset(&longer->of[length], 0, (metric + 1 - length) * sizeof more);
        *sum = longer;
    }
    struct thread_amount *amount = &(*sum)->of[metric];
    (*sum)->measured |= stint_metric_bit(metric);
    amount->total = stint_saturating_sum(amount->total, more.total);
    amount->self = stint_saturating_sum(amount->self, more.self);
    return true;
}

bool stint_amounts_add(struct thread_amounts **sum, const struct thread_amounts *more)
{
    /* The highest metric comes first, so that the sum grows only once. */
    for (unsigned metric = (unsigned)length_of(more); metric-- > 0;)
        if (stint_amount(more, metric) && !stint_amount_add(sum, metric, more->of[metric]))
            return false;
    return true;
}

void stint_amounts_take_totals(struct thread_amounts *sum, const struct thread_amounts *part,
                               const struct metric *metrics)
{
    for (unsigned metric = 0; part && metric < MAX_METRICS; metric++)
        if (stint_amount(sum, metric) && stint_amount(part, metric) &&
            metrics[metric].form != METRIC_RATIO)
            sum->of[metric].total -=
                sum->of[metric].total < part->of[metric].total ? 0 : part->of[metric].total;
}

double stint_metric_value(const struct metric *metric, stint_wide total, stint_wide denominator)
{
    if (metric->form == METRIC_RATIO)
        return denominator ? metric->scale * (double)total / (double)denominator : 0;
    return metric->form == METRIC_NANOSECONDS ? (double)total / 1e9 : (double)total;
}
