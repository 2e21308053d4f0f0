/* One thread's values of the metrics, for a call path or a region. */
#ifndef STINT_PROFILE_AMOUNTS_H
#define STINT_PROFILE_AMOUNTS_H

#include "format/metrics.h"

/* A ratio is kept as its two terms, so that sums of amounts give the ratio of sums. */
struct thread_amount {
    union {
        uint64_t total, numerator;
    };
    union {
        uint64_t self, denominator;
    };
};

/* By metric number, up to the highest that was measured. From malloc; null stands for none. */
struct thread_amounts {
    uint64_t measured; /* A bit for each. */
    struct thread_amount of[];
};

/* Null if it was not measured. */
static inline const struct thread_amount *stint_amount(const struct thread_amounts *amounts,
                                                       unsigned metric)
{
    return amounts && amounts->measured & stint_metric_bit(metric) ? &amounts->of[metric] : NULL;
}

/* These return false when memory has run out. */
bool stint_amount_add(struct thread_amounts **sum, unsigned metric, struct thread_amount more);
bool stint_amounts_add(struct thread_amounts **sum, const struct thread_amounts *more);

/* For a part of the sum that another part includes. Ratios are left as they are. */
void stint_amounts_take_totals(struct thread_amounts *sum, const struct thread_amounts *part,
                               const struct metric *metrics);

/* For one metric as two runs or ranks had it. */
static inline void stint_metric_join(struct metric *into, const struct metric *from)
{
    into->is_estimate |= from->is_estimate;
    into->role = into->role > from->role ? into->role : from->role;
}

/* In the metric's own unit. A ratio whose denominator is 0 is 0, as in GPTL. */
double stint_metric_value(const struct metric *metric, stint_wide total, stint_wide denominator);

#endif
