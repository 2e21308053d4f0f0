/* What a start and a stop cost, for the estimates in the report. */
#ifndef STINT_CORE_OVERHEAD_H
#define STINT_CORE_OVERHEAD_H

#include "core/thread.h"

/* Of one pair: the part that the region's own time includes, and the part left to its parent. */
struct overhead {
    double own_ns, parent_ns;
};

/* Times pairs on a scratch tree, for some tens of microseconds. All zero if memory has run out. */
struct overhead stint_measure_overhead(const struct measures *measures);

#endif
