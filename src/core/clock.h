/* The clocks that a run can time with, and the length of a tick. */
#pragma once

#include "format/layout.h"
#include "settings/options.h"

/* Sets up the clock for a new run. Returns the one in use: a counter that cannot be trusted gives
 * way to the monotonic clock. The arena must have its header. */
enum clock stint_clock_begin(enum clock wanted);
uint64_t stint_clock_read(enum clock clock);
const char *stint_clock_name(enum clock clock);

/* Returns the run's tick scale, after refitting it if the run has outgrown the last calibration. */
uint64_t stint_clock_scale(void);

/* Reads the run's clock and its present scale. This is safe in a signal handler, and on a thread
 * that may not call MPI. */
uint64_t stint_clock_peek(uint64_t *scale);

/* Rounds down, so that children never add up to more than their parent. */
static inline uint64_t stint_ticks_to_ns(uint64_t ticks, uint64_t scale)
{
    return (uint64_t)((stint_wide)ticks * scale >> TICK_SCALE_BITS);
}
