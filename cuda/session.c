/* Attaches to CUPTI once in a process, when the program starts CUDA, and flushes its records until
 * CUDA shuts down. The records stay on between runs, since CUPTI gives a graph's work wrong ids
 * after a restart. */
#include "session.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "buffers.h"
#include "calls.h"
#include "tally.h"

#define INJECTION_VARIABLE "CUDA_INJECTION64_PATH"
#define UNDER_NSIGHT "under Nsight, set GPTL_NVTX_EMIT=1 instead"

/* This list leaves out KERNEL, which would run kernels one at a time, and GRAPH_TRACE, which hides
 * a graph's kernels. */
static const CUpti_ActivityKind kinds[] = {
    CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
    CUPTI_ACTIVITY_KIND_MEMCPY,
    CUPTI_ACTIVITY_KIND_MEMCPY2,
    CUPTI_ACTIVITY_KIND_MEMSET,
};

/* A child that is forked later has neither CUPTI's thread nor the use of CUDA. */
static pid_t subscriber;
static bool has_tried, is_on, has_work, is_paused, is_exiting, is_abandoned;
/* This keeps a flush on another thread from meeting CUDA's shutdown. */
static pthread_mutex_t flushing = PTHREAD_MUTEX_INITIALIZER;
static __thread bool has_echo;

static bool may_call_cupti(void)
{
    return ACQUIRE(subscriber) == getpid() && !LOAD(is_exiting) && !LOAD(is_abandoned);
}

static void explain(CUptiResult result)
{
    const char *cause = "CUPTI does not start; the driver may be too old for it, or have no device";
    if (result == CUPTI_ERROR_MULTIPLE_SUBSCRIBERS_NOT_SUPPORTED)
        cause = "another profiler or a debugger is attached; " UNDER_NSIGHT;
    else if (result == CUPTI_ERROR_INSUFFICIENT_PRIVILEGES)
        cause = "the driver does not let this user profile";
    stint_give_up(NOT_MEASURED_SINCE "%s (%s)", cause, stint_cupti_error(result));
}

static void disable_kinds(void)
{
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        stint_cupti.cuptiActivityDisable(kinds[i]);
    stint_cupti.cuptiActivityDisable(CUPTI_ACTIVITY_KIND_MEMORY2);
}

/* The times are worth having even without the allocations. */
static CUptiResult enable_kinds(void)
{
    CUptiResult result = CUPTI_SUCCESS;
    for (size_t i = 0; result == CUPTI_SUCCESS && i < COUNT_OF(kinds); i++)
        result = stint_cupti.cuptiActivityEnable(kinds[i]);
    if (result == CUPTI_SUCCESS)
        stint_cupti.cuptiActivityEnable(CUPTI_ACTIVITY_KIND_MEMORY2);
    else
        disable_kinds();
    return result;
}

/* Subscribing comes first, since it is the step that fails if another profiler is attached. */
static bool subscribe(void)
{
    CUptiResult result = stint_calls_subscribe();
    if (result == CUPTI_SUCCESS)
        result = stint_buffers_register();
    if (result == CUPTI_SUCCESS)
        result = enable_kinds();
    if (result != CUPTI_SUCCESS)
        explain(result);
    return result == CUPTI_SUCCESS;
}

static void attach(void)
{
    if (__atomic_exchange_n(&has_tried, true, __ATOMIC_RELAXED))
        return;
    if (stint_cupti_load() && subscribe()) {
        PUBLISH(subscriber, getpid());
        stint_host->attached();
    }
}

EXPORT int InitializeInjection(void);

/* The driver calls this within cuInit. A child process inherits the variable, and may have no
 * library to report to. */
int InitializeInjection(void)
{
    if (LOAD(is_on))
        attach();
    return 1;
}

static bool await_cuda(void)
{
    const char *other_tool = stint_other_tool(INJECTION_VARIABLE);
    if (other_tool)
        stint_host->remark(NOT_MEASURED_SINCE INJECTION_VARIABLE
                           " names another profiler, %s; " UNDER_NSIGHT,
                           other_tool);
    else if (!stint_become_tool(INJECTION_VARIABLE))
        stint_host->remark(NOT_MEASURED_SINCE INJECTION_VARIABLE " cannot be set");
    else
        return true;
    return false;
}

bool stint_session_begin(void)
{
    stint_tally_begin();
    stint_repeat_giving_up();
    if (may_call_cupti())
        stint_host->attached();
    else if (!LOAD(has_tried) && stint_driver_state() == CUDA_RUNNING)
        attach();
    STORE(is_on, LOAD(has_tried) ? may_call_cupti() : await_cuda());
    return LOAD(is_on);
}

void stint_session_end(void)
{
    stint_session_flush(FLUSH_LAST);
    STORE(is_on, false);
}

/* Says why the driver has not called, unless the program has just not started CUDA. */
static void explain_silence(enum gpu_flush occasion)
{
    const enum cuda_state state = stint_driver_state();
    if (state == CUDA_NOT_STARTED) {
        stint_driver_look_for();
    } else if (state == CUDA_WITHOUT_DEVICE) {
        stint_host->remark(NO_DEVICE_REMARK);
    } else if (!LOAD(has_tried)) {
        stint_host->remark(SOME_IS_MISSING "CUDA started without telling Stint. The program may "
                                           "have changed " INJECTION_VARIABLE);
        if (state == CUDA_RUNNING && occasion != FLUSH_LAST)
            attach();
    }
}

/* Another client can end the subscription without a word. A call that once had a callback, and has
 * none now, shows that. */
static void check_subscription(void)
{
    static bool had_echo;
    has_echo = false;
    stint_driver_call_idly();
    if (had_echo && !has_echo)
        stint_session_abandon("another client of CUPTI, such as torch.profiler, has shut it down");
    had_echo |= has_echo;
}

static void take_buffers(bool is_forced)
{
    const CUptiResult result =
        stint_cupti.cuptiActivityFlushAll(is_forced ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
    if (result != CUPTI_SUCCESS)
        stint_host->remark(SOME_IS_MISSING "CUPTI's flush failed (%s)", stint_cupti_error(result));
    stint_buffers_count_dropped();
}

static void flush_if_allowed(bool is_forced)
{
    static bool has_described;
    if (may_call_cupti())
        check_subscription();
    if (!may_call_cupti())
        return;
    if (!has_described)
        stint_driver_describe_devices();
    has_described = true;
    take_buffers(is_forced);
    if (LOAD(is_paused) && !stint_buffers_are_overdrawn() && enable_kinds() == CUPTI_SUCCESS)
        STORE(is_paused, false);
}

bool stint_session_flush(enum gpu_flush occasion)
{
    if (LOAD(is_on) && !LOAD(has_tried))
        explain_silence(occasion);
    if (!LOAD(is_on) || !LOAD(has_work) || ACQUIRE(subscriber) != getpid())
        return true;
    const struct expectation expectation = stint_tally_expectation();
    pthread_mutex_lock(&flushing);
    flush_if_allowed(occasion == FLUSH_LAST);
    pthread_mutex_unlock(&flushing);
    if (occasion != FLUSH_ROUTINE)
        stint_tally_judge(expectation, stint_buffers_lent(), occasion == FLUSH_LAST,
                          LOAD(is_abandoned));
    return stint_buffers_lent() == 0;
}

void stint_session_flush_in_callback(void)
{
    if (LOAD(has_work) && may_call_cupti())
        take_buffers(false);
}

uint64_t stint_session_now_ns(void)
{
    uint64_t ns = 0;
    const bool is_usable = ACQUIRE(subscriber) && !LOAD(is_exiting) && !LOAD(is_abandoned);
    return is_usable && stint_cupti.cuptiGetTimestamp(&ns) == CUPTI_SUCCESS ? ns : 0;
}

bool stint_session_is_on(void)
{
    return LOAD(is_on);
}

void stint_session_hear_echo(void)
{
    has_echo = true;
}

void stint_session_abandon(const char *reason)
{
    STORE(is_abandoned, true);
    stint_give_up(SOME_IS_MISSING "CUPTI stopped during the run (%s)", reason);
}

static void flush_at_exit(void)
{
    if (ACQUIRE(subscriber) != getpid())
        return;
    pthread_mutex_lock(&flushing);
    flush_if_allowed(true);
    STORE(is_exiting, true);
    pthread_mutex_unlock(&flushing);
}

bool stint_session_note_work(void)
{
    /* Exit handlers run in reverse order, so one that is set now runs before CUDA shuts down. */
    if (UNLIKELY(!LOAD(has_work)) && !__atomic_exchange_n(&has_work, true, __ATOMIC_RELAXED))
        atexit(flush_at_exit);
    if (UNLIKELY(LOAD(is_exiting)))
        stint_host->remark(SOME_IS_MISSING "it was launched during exit, after the last flush");
    if (UNLIKELY(LOAD(is_exiting) || LOAD(is_paused)))
        return false;
    /* The records are turned off here, since CUPTI may hold a lock while it asks for a buffer. */
    if (UNLIKELY(stint_buffers_are_overdrawn()) &&
        !__atomic_exchange_n(&is_paused, true, __ATOMIC_RELAXED)) {
        disable_kinds();
        stint_host->remark(SOME_IS_MISSING "records were off while CUPTI held all the buffers");
    }
    return true;
}
