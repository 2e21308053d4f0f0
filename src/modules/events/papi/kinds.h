/* What an event's values mean. A region's count is the difference of two readings, and reports add
 * those up over threads and ranks. That is right only for a thread's own running sum of integers.
 */
#ifndef STINT_MODULES_EVENTS_PAPI_KINDS_H
#define STINT_MODULES_EVENTS_PAPI_KINDS_H

#include "modules/events/papi/library.h"

#define IS_FLOATING "its values are floating-point numbers, and only whole numbers can be counted"
#define IS_LEVEL "it is a level that can fall, and only running sums can be counted"

/* Why an event cannot be counted, by what PAPI says of it; or null. */
const char *stint_papi_objection(const char *name);
/* The same by two readings in a row, since some components say nothing of their events. */
static inline const char *stint_reading_objection(long long before, long long now)
{
    /* No count gets this far, but the bits of any double beyond 1e-231 do. */
    const long long beyond_counts = 1LL << 60;
    if (now >= beyond_counts || now <= -beyond_counts)
        return IS_FLOATING;
    return now < before ? IS_LEVEL : NULL;
}

/* Whether the event is that of a whole node or socket, whichever thread reads it. */
bool stint_papi_is_shared(const char *name);
/* Whether the calling thread is the one on its node that counts such events. */
bool stint_counts_for_node(void);

#endif
