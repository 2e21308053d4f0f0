/* Telling the bytes that are in a GPU's memory from the rest. The rules count as ever; what they
 * add to each direction is then put down to the buffer of that direction. Buffers are only asked
 * about. */
#ifndef STINT_MODULES_MPI_WRAPPERS_DEVICE_H
#define STINT_MODULES_MPI_WRAPPERS_DEVICE_H

#include "modules/gpu/gpu.h"
#include "modules/mpi/wrappers/arguments.h"

static ALWAYS_INLINE bool stint_sees_devices(void)
{
    return UNLIKELY(LOAD(stint_is_device_memory));
}

/* Around a rule. A buffer is null if the call lacks it or works in place; a request, if the rule
 * keeps no record of it. The traffic may be null too. */
void stint_device_before(const struct traffic *traffic);
void stint_device_after(struct traffic *traffic, const void *sent, const void *received,
                        struct array request);

#endif
