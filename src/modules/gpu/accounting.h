/* Credits a GPU's work to the call path that launched it, however much later its record arrives. */
#pragma once

#include "modules/gpu/records.h"

/* Launches get tickets only while accounting is on. */
void stint_gpu_set_accounting(bool is_wanted);

/* Returns the ticket of one of the calling thread's paths, or NOT_MEASURED. */
gpu_ticket stint_gpu_ticket(struct thread *self, struct node *node);
/* Returns the node that a ticket stands for, or null if the ticket is void. Hold LOCK_GPU. */
struct gpu_node *stint_gpu_node_of(gpu_ticket ticket);

/* These are the members of struct gpu_host that have like names. */
void stint_gpu_record(const struct gpu_work *work);
void stint_gpu_record_memory(uint32_t device, uint64_t at_ns, int64_t change);
void stint_gpu_count_fault(enum gpu_fault fault, uint64_t count);
void stint_gpu_set_fault(enum gpu_fault fault, uint64_t count);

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

/* This is a piece of work, or else a change in the memory that is allocated, at its start. */
struct interval {
    uint64_t start, end;
    struct gpu_node *node; /* It is null unless this is work that is measured. */
    int64_t memory_change;
    uint32_t device;
};

/* Adds the interval to the figures of its device, its node and all the node's ancestors. */
void stint_busy_add(struct interval interval);
/* Counts the waiting intervals that began before that time. */
void stint_busy_settle_until(uint64_t ns);
/* Counts every interval that is waiting, so that a reader finds the figures up to date. */
void stint_busy_settle(void);
void stint_busy_release(void);
