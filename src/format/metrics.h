/* The process's table of what is measured beside time. A profile knows a metric by its name alone.
 * All of these need LOCK_RUN, and the arena's header. */
#ifndef STINT_FORMAT_METRICS_H
#define STINT_FORMAT_METRICS_H

#include "format/layout.h"

/* For a new run, which has none yet. False when memory has run out. */
bool stint_metrics_begin(void);
/* Makes one part of the run, adding it to the table if need be. NO_METRIC if there is no room. */
uint8_t stint_metric_add(const struct metric *metric);
void stint_metric_use(unsigned number);

static inline uint64_t stint_metric_bit(unsigned number)
{
    return number < MAX_METRICS ? UINT64_C(1) << number : 0;
}

static inline const char *stint_metric_heading(const struct metric *metric)
{
    return metric->heading[0] ? metric->heading : metric->name;
}

#endif
