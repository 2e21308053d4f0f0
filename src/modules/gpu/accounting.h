/* Crediting a GPU's work to the call path that launched it, however much later the news comes. */
#ifndef STINT_MODULES_GPU_ACCOUNTING_H
#define STINT_MODULES_GPU_ACCOUNTING_H

#include "core/thread.h"
#include "modules/gpu/records.h"

/* Launches get tickets only while this is on. */
void stint_gpu_set_accounting(bool is_wanted);

/* As in struct gpu_host. */
gpu_ticket stint_gpu_ticket(void);
void stint_gpu_record(const struct gpu_work *work);
void stint_gpu_count_fault(enum gpu_fault fault, uint64_t count);

/* Brings the figures up to date with the records, for a reader. */
void stint_gpu_settle(void);
/* Zeroes a path's figures, and voids its tickets. Only its owner may. */
void stint_gpu_reset(struct thread *self, struct node *node);
/* When a run has ended, under LOCK_RUN. */
void stint_gpu_release(void);

#endif
