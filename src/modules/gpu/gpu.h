/* What the GPU module offers to the MPI wrappers. */
#ifndef STINT_MODULES_GPU_GPU_H
#define STINT_MODULES_GPU_GPU_H

#include <stdbool.h>

#include "base/compiler.h"

/* This function tells whether an address is in a GPU's memory, without touching it. The pointer is
 * null while GPUs are not watched. */
extern EXPORT bool (*stint_is_device_memory)(const void *address);

#endif
