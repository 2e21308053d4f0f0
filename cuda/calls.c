/* Sorts CUDA's functions by name, and times them or notes their launches in CUPTI's callbacks. */
#include "calls.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "launches.h"
#include "session.h"

enum { LAUNCHES = 1, IS_TIMED = 2, ENDS_CONTEXT = 4, STARTS_CUDA = 8 };

/* A pattern matches a function's name without "cuda" or "cu" and without any ending, so that a
 * later CUPTI's new calls are covered too. The first match decides. */
static const struct {
    const char *pattern;
    uint8_t roles;
} rules[] = {
    {"GraphLaunch", LAUNCHES | IS_TIMED},
    {"GraphInstantiate*", IS_TIMED},
    {"Launch*", LAUNCHES},
    {"Memcpy*Async*", LAUNCHES},
    {"Memcpy*", LAUNCHES | IS_TIMED},
    {"Memset*", LAUNCHES},
    {"*Synchronize", IS_TIMED},
    {"Malloc*", IS_TIMED},
    {"Free*", IS_TIMED},
    {"MemAlloc*", IS_TIMED},
    {"MemFree*", IS_TIMED},
    {"MemCreate", IS_TIMED},
    {"MemRelease", IS_TIMED},
    {"*HostAlloc", IS_TIMED},
    {"*HostRegister", IS_TIMED},
    {"*HostUnregister", IS_TIMED},
    {"DeviceReset", ENDS_CONTEXT},
    {"DevicePrimaryCtxReset", ENDS_CONTEXT},
    {"CtxDestroy", ENDS_CONTEXT},
    {"Init", STARTS_CUDA},
};

enum { MAX_CALLBACK_ID = 2048 };

static struct call {
    uint32_t name;
    uint8_t roles;
} driver_calls[MAX_CALLBACK_ID], runtime_calls[MAX_CALLBACK_ID];

/* The runtime calls the driver. Only the outer call is a region. */
static __thread bool is_in_timed_call;

static void on_entry(const struct call *call, const CUpti_CallbackData *data)
{
    const bool is_timed = call->roles & IS_TIMED && !is_in_timed_call && stint_session_is_on() &&
                          stint_host->enter(call->name);
    if (call->roles & IS_TIMED)
        *data->correlationData = is_timed;
    if (is_timed)
        is_in_timed_call = true;
    if (call->roles & LAUNCHES && stint_session_is_on())
        stint_launch_note(data->correlationId, stint_host->ticket());
}

static void on_exit_from(const struct call *call, const CUpti_CallbackData *data)
{
    if (call->roles & IS_TIMED && *data->correlationData && is_in_timed_call) {
        is_in_timed_call = false;
        stint_host->leave(call->name);
    }
    if (call->roles & LAUNCHES)
        stint_session_note_work();
    if (call->roles & STARTS_CUDA && data->functionReturnValue &&
        *(const CUresult *)data->functionReturnValue == CUDA_ERROR_NO_DEVICE)
        stint_host->remark("GPU time is not measured: CUDA sees no device");
}

static void CUPTIAPI on_call(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                             const void *details)
{
    (void)unused;
    if ((domain != CUPTI_CB_DOMAIN_DRIVER_API && domain != CUPTI_CB_DOMAIN_RUNTIME_API) ||
        id >= MAX_CALLBACK_ID)
        return;
    const struct call *call =
        domain == CUPTI_CB_DOMAIN_DRIVER_API ? &driver_calls[id] : &runtime_calls[id];
    const CUpti_CallbackData *data = details;
    /* The flush before the call gets the work that has finished. The one after it gets the work
     * that ended with the context. */
    if (call->roles & ENDS_CONTEXT)
        stint_session_flush(false);
    else if (data->callbackSite == CUPTI_API_ENTER)
        on_entry(call, data);
    else
        on_exit_from(call, data);
}

static struct call classify(const char *full_name)
{
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(full_name, "_"), full_name);
    const size_t prefix = strncmp(name, "cuda", 4) == 0 ? 4 : strncmp(name, "cu", 2) == 0 ? 2 : 0;
    for (size_t i = 0; prefix && i < COUNT_OF(rules); i++)
        if (fnmatch(rules[i].pattern, name + prefix, 0) == 0)
            return (struct call){rules[i].roles & IS_TIMED ? stint_host->name(name, NAME_OF_CALL)
                                                           : 0,
                                 rules[i].roles};
    return (struct call){0, 0};
}

/* Enables the callbacks of one domain. It fails only if none could be enabled, since CUPTI names
 * some calls that it refuses. */
static CUptiResult watch(CUpti_SubscriberHandle subscriber, CUpti_CallbackDomain domain,
                         struct call *calls)
{
    CUptiResult outcome = CUPTI_ERROR_NOT_SUPPORTED;
    for (CUpti_CallbackId id = 1; id < MAX_CALLBACK_ID; id++) {
        const char *name = NULL;
        if (stint_cupti.cuptiGetCallbackName(domain, id, &name) != CUPTI_SUCCESS || !name)
            continue;
        calls[id] = classify(name);
        if (!calls[id].roles)
            continue;
        const CUptiResult result = stint_cupti.cuptiEnableCallback(1, subscriber, domain, id);
        outcome = outcome == CUPTI_SUCCESS ? outcome : result;
    }
    return outcome;
}

CUptiResult stint_calls_subscribe(void)
{
    CUpti_SubscriberHandle subscriber = NULL;
    CUptiResult result = stint_cupti.cuptiSubscribe(&subscriber, on_call, NULL);
    /* Both domains are watched, since a record may carry the id of either call. */
    if (result == CUPTI_SUCCESS)
        result = watch(subscriber, CUPTI_CB_DOMAIN_DRIVER_API, driver_calls);
    if (result == CUPTI_SUCCESS)
        result = watch(subscriber, CUPTI_CB_DOMAIN_RUNTIME_API, runtime_calls);
    return result;
}
