/* Whether `main` can be the root of a run's tree. Where it cannot, the umbrella is. */
#ifndef STINT_MODULES_FUNCTIONS_OUTERMOST_H
#define STINT_MODULES_FUNCTIONS_OUTERMOST_H

#include "modules/functions/hooks.h"

/* Whether the thread's outermost running function is timed, and was called by libc as `main` is. */
bool stint_is_under_timed_main(const struct shadow *shadow);

/* Whether a filter by name, file or library leaves `main` out. */
bool stint_is_main_filtered(void);

#endif
