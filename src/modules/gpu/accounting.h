/* Crediting a GPU's work to the call path that launched it, however much later the news comes. */
#ifndef STINT_MODULES_GPU_ACCOUNTING_H
#define STINT_MODULES_GPU_ACCOUNTING_H

#include "modules/gpu/records.h"

/* Launches get tickets only while this is on. */
void stint_gpu_set_accounting(bool is_wanted);

/* As in struct gpu_host. */
gpu_ticket stint_gpu_ticket(void);
void stint_gpu_record(const struct gpu_work *work);
void stint_gpu_count_fault(enum gpu_fault fault, uint64_t count);

/* Zeroes a path's figures, and voids its tickets. Only its owner may. */
void stint_gpu_reset(struct thread *self, struct node *node);
/* When a run has ended, under LOCK_RUN. */
void stint_gpu_release(void);

/* The time that devices were busy: the union of intervals that arrive out of order.
 *
 * Taken in order of start, an interval adds only what lies beyond the furthest end so far. So
 * intervals wait in a heap of bounded size, and the earliest leaves when it is full. Hold LOCK_GPU.
 */

enum { WAITING_INTERVALS = 1 << 17 };

/* For the node and all above it. */
void stint_busy_add(struct gpu_node *node, const struct gpu_work *work);
/* Lets every interval leave. */
void stint_busy_settle(void);
void stint_busy_release(void);

#endif
