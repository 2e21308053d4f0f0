/* What the hooks cost, which reports take out. */
#ifndef STINT_AUTO_CALIBRATION_H
#define STINT_AUTO_CALIBRATION_H

#include "core/functions.h"

/* Runs them on a scratch tree, for some hundreds of microseconds. All zero if memory has run out.
 */
struct hook_costs stint_measure_hook_costs(const struct measures *measures);

#endif
