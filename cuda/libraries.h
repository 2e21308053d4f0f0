/* CUPTI and the driver. They are loaded on request, so that NVTX needs neither, and so that their
 * absence can be explained. */
#ifndef STINT_CUDA_LIBRARIES_H
#define STINT_CUDA_LIBRARIES_H

#include <cupti_activity.h>
#include <cupti_callbacks.h>
#include <cupti_version.h>

#include "backend.h"

#define FOR_CUPTI_FUNCTIONS(apply) \
    apply(cuptiActivityDisable) apply(cuptiActivityEnable) apply(cuptiActivityFlushAll) \
        apply(cuptiActivityGetNextRecord) apply(cuptiActivityGetNumDroppedRecords) \
            apply(cuptiActivityRegisterCallbacks) apply(cuptiEnableCallback) \
                apply(cuptiGetCallbackName) apply(cuptiGetResultString) apply(cuptiGetTimestamp) \
                    apply(cuptiGetVersion) apply(cuptiSubscribe)

struct cupti {
    FOR_CUPTI_FUNCTIONS(POINTER_TO)
};

extern HIDDEN struct cupti stint_cupti;

/* Loads both libraries. Returns false, after a warning, if it cannot. */
bool stint_libraries_load(void);
const char *stint_cupti_error(CUptiResult result);

/* Returns whether the address is in device or managed memory. It never starts CUDA. */
bool stint_driver_owns(const void *address);

#endif
