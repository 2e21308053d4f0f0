/* The GPU back end's part in the life of a run. Hold no lock: CUPTI calls back from other threads.
 */
#ifndef STINT_MODULES_GPU_GPU_H
#define STINT_MODULES_GPU_GPU_H

#include <stdbool.h>

#include "base/compiler.h"

/* For the MPI wrappers: a function that tells whether an address is in a GPU's memory, without
 * touching it. Null while GPUs are not watched. */
extern EXPORT bool (*stint_is_device_memory)(const void *address);

#endif
