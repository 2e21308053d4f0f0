/* A client of CUPTI that takes the same kinds of record as Stint, and has nothing else of it. */
#pragma once

#include <cupti_activity.h>
#include <cupti_callbacks.h>
#include <cupti_version.h>

#include <cstdlib>

static void CUPTIAPI lend(uint8_t **buffer, size_t *size, size_t *most_records)
{
    *size = 1 << 20;
    *buffer = static_cast<uint8_t *>(malloc(*size));
    *most_records = 0;
}

/* Enables the callback of each call whose name is wanted. `take_back` frees the buffers. */
static bool start_bare_client(CUpti_CallbackFunc on_call, bool (*is_wanted)(const char *name),
                              CUpti_BuffersCallbackCompleteFunc take_back)
{
    CUpti_SubscriberHandle subscriber;
    bool ok = cuptiSubscribe(&subscriber, on_call, nullptr) == CUPTI_SUCCESS &&
              cuptiActivityRegisterCallbacks(lend, take_back) == CUPTI_SUCCESS;
    for (CUpti_CallbackDomain domain : {CUPTI_CB_DOMAIN_DRIVER_API, CUPTI_CB_DOMAIN_RUNTIME_API}) {
        const char *name = nullptr;
        for (CUpti_CallbackId id = 1; ok && id < 2048; id++)
            if (cuptiGetCallbackName(domain, id, &name) == CUPTI_SUCCESS && name && is_wanted(name))
                cuptiEnableCallback(1, subscriber, domain, id);
    }
    for (CUpti_ActivityKind kind :
         {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
          CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET, CUPTI_ACTIVITY_KIND_MEMORY2})
        ok = ok && cuptiActivityEnable(kind) == CUPTI_SUCCESS;
    return ok;
}
