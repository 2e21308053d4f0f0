/* The GPU back end's part in the life of a run. Hold no lock: CUPTI calls back from other threads.
 */
#ifndef STINT_MODULES_GPU_GPU_H
#define STINT_MODULES_GPU_GPU_H

#include "core/run.h"

/* Starts what the plan's options ask for, and takes out of the plan what cannot be had. */
void stint_gpu_begin(struct plan *plan, bool has_wrappers);
void stint_gpu_end(void);
/* The wrappers have been loaded, perhaps after a run began. */
void stint_gpu_add_wrappers(void);
/* Brings the GPU's figures up to date. The last flush gives up on work that is still running. */
void stint_gpu_flush(bool is_last);

/* For the MPI wrappers: a function that tells whether an address is in a GPU's memory, without
 * touching it. Null while GPUs are not watched. */
extern EXPORT bool (*stint_is_device_memory)(const void *address);

#endif
