/* Credits a GPU's work to the call path that launched it, however much later its record arrives. */
#pragma once

#include "modules/gpu/records.h"

/* Launches get tickets only while accounting is on. */
void stint_gpu_set_accounting(bool is_wanted);

/* These three are the members of struct gpu_host that have like names. */
gpu_ticket stint_gpu_ticket(void);
void stint_gpu_record(const struct gpu_work *work);
void stint_gpu_count_fault(enum gpu_fault fault, uint64_t count);

/* Zeroes a path's figures, and voids its tickets. Only the thread that owns the path may call
 * it. */
void stint_gpu_reset(struct thread *self, struct node *node);
/* Frees all GPU records when a run has ended. The caller holds LOCK_RUN. */
void stint_gpu_release(void);

/* The time that devices were busy (busy_time.c) is the union of intervals that arrive out of order.
 *
 * Taken in order of start, an interval adds only what lies beyond the furthest end so far. So
 * intervals wait in a heap of bounded size, and the earliest is counted when the heap is full. The
 * caller of these functions holds LOCK_GPU. */

enum { WAITING_INTERVALS = 1 << 17 };

/* Adds the work's interval to the busy time of the node and of all its ancestors. */
void stint_busy_add(struct gpu_node *node, const struct gpu_work *work);
/* Counts every interval that is waiting, so that a reader finds the figures up to date. */
void stint_busy_settle(void);
void stint_busy_release(void);
