/* Subscribes to CUPTI once, enables its records for each run, and flushes them before CUDA shuts
 * down. */
#include "session.h"

#include <stdlib.h>
#include <unistd.h>

#include "buffers.h"
#include "calls.h"

/* This list leaves out KERNEL, which would run kernels one at a time, and GRAPH_TRACE, which hides
 * a graph's kernels. */
static const CUpti_ActivityKind kinds[] = {
    CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
    CUPTI_ACTIVITY_KIND_MEMCPY,
    CUPTI_ACTIVITY_KIND_MEMCPY2,
    CUPTI_ACTIVITY_KIND_MEMSET,
};

static pid_t subscriber; /* A forked child has neither CUPTI's thread nor the use of CUDA. */
static bool is_on, has_work, is_exiting;

static bool may_call_cupti(void)
{
    return subscriber == getpid() && !LOAD(is_exiting);
}

static void explain(CUptiResult result)
{
    const char *cause = "CUPTI does not start; the driver may be too old for it, or have no device";
    if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        cause = "another profiler or a debugger is attached; under Nsight, set GPTL_NVTX_EMIT=1 "
                "instead";
    else if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES)
        cause = "the driver does not let this user profile";
    stint_host->remark("GPU time is not measured: %s (%s)", cause, stint_cupti_error(result));
}

/* Subscribing comes first, since it is the step that fails if another profiler is attached. */
static CUptiResult subscribe(void)
{
    CUptiResult result = stint_calls_subscribe();
    if (result == CUPTI_SUCCESS)
        result = stint_buffers_register();
    if (result == CUPTI_SUCCESS)
        subscriber = getpid();
    return result;
}

static void disable_kinds(void)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        stint_cupti.cuptiActivityDisable(kinds[i]);
}

bool stint_session_begin(void)
{
    static bool has_tried;
    static CUptiResult subscribed;
    if (!has_tried) {
        if (!stint_libraries_load())
            return false;
        has_tried = true;
        subscribed = subscribe();
    }
    CUptiResult result = subscribed;
    if (result == CUPTI_SUCCESS && !may_call_cupti())
        return false;
    for (size_t i = 0; result == CUPTI_SUCCESS && i < COUNT_OF(kinds); i++) {
        result = stint_cupti.cuptiActivityEnable(kinds[i]);
        if (result != CUPTI_SUCCESS)
            disable_kinds();
    }
    if (result != CUPTI_SUCCESS)
        explain(result);
    STORE(is_on, result == CUPTI_SUCCESS);
    return result == CUPTI_SUCCESS;
}

void stint_session_end(void)
{
    stint_session_flush(true);
    STORE(is_on, false);
    if (may_call_cupti())
        disable_kinds();
}

uint64_t stint_session_flush(bool is_last)
{
    if (!LOAD(is_on) || !LOAD(has_work) || !may_call_cupti())
        return 0;
    const CUptiResult result =
        stint_cupti.cuptiActivityFlushAll(is_last ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
    if (result != CUPTI_SUCCESS)
        stint_host->remark("some GPU work may be missing: CUPTI's flush failed (%s)",
                           stint_cupti_error(result));
    stint_buffers_count_dropped();
    return stint_buffers_lent();
}

uint64_t stint_session_now_ns(void)
{
    uint64_t ns = 0;
    return may_call_cupti() && stint_cupti.cuptiGetTimestamp(&ns) == CUPTI_SUCCESS ? ns : 0;
}

bool stint_session_is_on(void)
{
    return LOAD(is_on);
}

static void flush_at_exit(void)
{
    stint_session_flush(true);
    STORE(is_exiting, true);
}

/* Exit handlers run in reverse order, so one that is set now runs before CUDA shuts down. */
void stint_session_note_work(void)
{
    if (UNLIKELY(!LOAD(has_work)) && !__atomic_exchange_n(&has_work, true, __ATOMIC_RELAXED))
        atexit(flush_at_exit);
}
