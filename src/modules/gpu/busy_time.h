/* The time that devices were busy: the union of intervals that arrive out of order.
 *
 * Taken in order of start, an interval adds only what lies beyond the furthest end so far. So
 * intervals wait in a heap of bounded size, and the earliest leaves when it is full. Hold LOCK_GPU.
 */
#ifndef STINT_MODULES_GPU_BUSY_TIME_H
#define STINT_MODULES_GPU_BUSY_TIME_H

#include "modules/gpu/records.h"

enum { WAITING_INTERVALS = 1 << 17 };

/* For the node and all above it. */
void stint_busy_add(struct gpu_node *node, const struct gpu_work *work);
/* Lets every interval leave. */
void stint_busy_settle(void);
void stint_busy_release(void);

#endif
