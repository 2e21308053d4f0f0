/* CUPTI and the driver. They are loaded only once the program has started CUDA, so that its own
 * copies are the ones in use, and so that NVTX needs neither. */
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
    uint32_t version;
};

extern HIDDEN struct cupti stint_cupti;

/* Takes the CUPTI that the program has loaded, or else the newest that the driver allows. Returns
 * false, after a warning, if there is none. */
bool stint_cupti_load(void);
const char *stint_cupti_error(CUptiResult result);

enum cuda_state { CUDA_NOT_STARTED, CUDA_RUNNING, CUDA_WITHOUT_DEVICE, CUDA_SHUT_DOWN };

/* None of these starts CUDA. */
enum cuda_state stint_driver_state(void);
/* Warns if the machine has no driver. */
void stint_driver_look_for(void);
/* Tells the library of each device that the process can see. A callback must not call it. */
void stint_driver_describe_devices(void);
/* Makes a call that has no effect but its callback. A callback must not call it. */
void stint_driver_call_idly(void);
/* Returns whether the address is in device or managed memory. */
bool stint_driver_owns(const void *address);

#endif
