/* Measuring what the hooks cost, which reports take out.
 *
 * The cost moves by half with the clock rate and with the core's other thread. So each thread
 * measures it again and again as it runs, on a scratch tree, for some microseconds each time. */
#ifndef STINT_MODULES_FUNCTIONS_CALIBRATION_H
#define STINT_MODULES_FUNCTIONS_CALIBRATION_H

#include "modules/functions/hooks.h"

COLD void stint_calibrate_hooks(struct thread *self);

/* After each call that has left the fastest path. */
static ALWAYS_INLINE void stint_calibrate_if_due(struct thread *self)
{
    if (UNLIKELY(stint_functions(self)->calls_to_go-- == 0))
        stint_calibrate_hooks(self);
}

#endif
