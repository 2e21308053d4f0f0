/* Sorts CUDA's functions by name, and times them or notes their launches in CUPTI's callbacks. */
#include "calls.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "launches.h"
#include "session.h"
#include "tally.h"

enum role {
    LAUNCHES = 1,
    IS_KERNEL = 2,
    IS_TIMED = 4,
    BLOCKS = 8, /* It launches, but its time is mostly a wait for that work. */
    AWAITS_ALL = 16,
    BEGINS_CAPTURE = 32,
    ENDS_CAPTURE = 64,
    ENDS_CONTEXT = 128,
    STARTS_CUDA = 256,
    ECHOES = 512
};

/* The headers of CUDA 12.0 lack the domain of CUPTI's own state, which a later CUPTI has. */
enum { STATE_DOMAIN = 6, FATAL_ERROR_ID = 1 };

struct state_notice {
    CUptiResult result;
    const char *message;
};

#if CUDA_VERSION >= 12080
_Static_assert((int)CUPTI_CB_DOMAIN_STATE == STATE_DOMAIN &&
                   (int)CUPTI_CBID_STATE_FATAL_ERROR == FATAL_ERROR_ID &&
                   offsetof(CUpti_StateData, notification.message) ==
                       offsetof(struct state_notice, message),
               "the state domain is as CUPTI has it");
#endif

/* A pattern matches a function's name without "cuda" or "cu" and without any ending, so that a
 * later CUPTI's new calls are covered too. The first match decides. */
static const struct {
    const char *pattern;
    uint16_t roles;
} rules[] = {
    {"GraphLaunch", LAUNCHES | IS_TIMED},
    {"GraphInstantiate*", IS_TIMED},
    {"LaunchHostFunc*", 0},
    {"Launch*", LAUNCHES | IS_KERNEL},
    {"Memcpy*Async*", LAUNCHES},
    {"Memcpy*", LAUNCHES | IS_TIMED | BLOCKS},
    {"Memset*", LAUNCHES},
    {"DeviceSynchronize", IS_TIMED | AWAITS_ALL},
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
    {"StreamBeginCapture*", BEGINS_CAPTURE},
    {"StreamEndCapture", ENDS_CAPTURE},
    {"Init", STARTS_CUDA},
    {"DriverGetVersion", ECHOES},
};

enum { MAX_CALLBACK_ID = 2048 };

static struct call {
    uint32_t name;
    uint16_t roles;
} driver_calls[MAX_CALLBACK_ID], runtime_calls[MAX_CALLBACK_ID];

/* The runtime calls the driver. Only the outer call is a region, or counts as a launch. */
static __thread struct {
    const struct call *timed, *launching, *ending;
    gpu_ticket ticket;
    uint64_t launches_before_wait;
} outer;

/* A launch into a stream that is being captured runs nothing. Each of the two domains counts a
 * capture at both its ends. */
static int captures;

static void on_entry(const struct call *call, const CUpti_CallbackData *data)
{
    const bool is_on = stint_session_is_on();
    if (call->roles & IS_TIMED && !outer.timed && is_on && stint_host->enter(call->name))
        outer.timed = call;
    if (call->roles & LAUNCHES) {
        if (!outer.launching) {
            outer.launching = call;
            outer.ticket = is_on ? stint_host->begin_launch() : NOT_MEASURED;
        }
        stint_launch_note(data->correlationId, outer.ticket);
    }
    if (call->roles & AWAITS_ALL)
        outer.launches_before_wait = stint_tally_before_wait();
    /* The flush before the call gets the work that has finished. The one after it gets the work
     * that ended with the context. */
    if (call->roles & ENDS_CONTEXT && !outer.ending) {
        outer.ending = call;
        stint_session_flush_in_callback();
    }
}

static void end_launch(const struct call *call, const void *context, bool has_succeeded)
{
    outer.launching = NULL;
    if (outer.ticket != NOT_MEASURED && !(call->roles & BLOCKS))
        stint_host->end_launch();
    if (has_succeeded && LOAD(captures) <= 0)
        stint_tally_launch(context, call->roles & IS_KERNEL, stint_session_note_work());
}

static void on_exit_from(const struct call *call, const CUpti_CallbackData *data)
{
    /* The runtime's results agree with the driver's on the two that matter here. */
    const CUresult result =
        data->functionReturnValue ? *(const CUresult *)data->functionReturnValue : CUDA_SUCCESS;
    if (call == outer.launching)
        end_launch(call, data->context, result == CUDA_SUCCESS);
    if (call == outer.timed) {
        outer.timed = NULL;
        stint_host->leave(call->name);
    }
    if (call == outer.ending) {
        outer.ending = NULL;
        stint_session_flush_in_callback();
    }
    if (call->roles & AWAITS_ALL && result == CUDA_SUCCESS)
        stint_tally_after_wait(data->context, outer.launches_before_wait);
    if (call->roles & BEGINS_CAPTURE && result == CUDA_SUCCESS)
        __atomic_fetch_add(&captures, 1, __ATOMIC_RELAXED);
    if (call->roles & ENDS_CAPTURE && LOAD(captures) > 0)
        __atomic_fetch_sub(&captures, 1, __ATOMIC_RELAXED);
    if (call->roles & ECHOES)
        stint_session_hear_echo();
    if (call->roles & STARTS_CUDA && result == CUDA_ERROR_NO_DEVICE)
        stint_host->remark(NO_DEVICE_REMARK);
}

static void CUPTIAPI on_call(void *unused, CUpti_CallbackDomain domain, CUpti_CallbackId id,
                             const void *details)
{
    (void)unused;
    if ((int)domain == STATE_DOMAIN && id == FATAL_ERROR_ID) {
        const struct state_notice *notice = details;
        stint_session_abandon(notice->message ? notice->message : "it gave no reason");
    }
    if ((domain != CUPTI_CB_DOMAIN_DRIVER_API && domain != CUPTI_CB_DOMAIN_RUNTIME_API) ||
        id >= MAX_CALLBACK_ID)
        return;
    const struct call *call =
        domain == CUPTI_CB_DOMAIN_DRIVER_API ? &driver_calls[id] : &runtime_calls[id];
    const CUpti_CallbackData *data = details;
    if (data->callbackSite == CUPTI_API_ENTER)
        on_entry(call, data);
    else
        on_exit_from(call, data);
}

static struct call classify(const char *full_name)
{
    char name[128];
    full_name += strspn(full_name, "_"); /* The <<<>>> of CUDA 13 is __cudaLaunchKernel. */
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
    if (result == CUPTI_SUCCESS)
        stint_cupti.cuptiEnableCallback(1, subscriber, (CUpti_CallbackDomain)STATE_DOMAIN,
                                        FATAL_ERROR_ID);
    return result;
}
