/* What the GPU module offers to the MPI wrappers. */
#pragma once

#include <stdbool.h>

#include "base/compiler.h"

/* This function tells whether an address is in a GPU's memory, without touching it. The pointer is
 * null while GPUs are not watched. */
extern EXPORT bool (*stint_is_device_memory)(const void *address);
