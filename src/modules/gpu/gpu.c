/* The GPU module's part in a run: it loads the back end, and starts, flushes and stops it. These
 * steps hold no lock while they call the back end, since CUPTI calls back from other threads. */
#include "modules/gpu/gpu.h"

#include <errno.h>
#include <stdlib.h>

#include "base/loader.h"
#include "base/locks.h"
#include "base/messages.h"
#include "core/counter.h"
#include "core/names.h"
#include "core/nesting.h"
#include "format/demangle.h"
#include "format/header.h"
#include "modules/gpu/accounting.h"
#include "modules/gpu/idle_time.h"
#include "modules/trace/trace.h"
#include "session/background.h"
#include "session/life.h"
#include "session/module.h"

bool (*stint_is_device_memory)(const void *address);

static const struct gpu_backend *backend;

static uint32_t name_id(const char *text, enum gpu_name_use use)
{
    static const char *const words[] = {
        [NAME_OF_RANGE] = "region", [NAME_OF_CALL] = "cuda", [NAME_OF_WORK] = "gpu"};
    const kind_number kind = stint_kind_from_word(words[use]);
    const bool is_work = use == NAME_OF_WORK;
    char *demangled = is_work ? stint_demangle_cxx(text) : NULL;
    const struct name *name = stint_name_make(is_work ? stint_kind(kind)->name_prefix : "",
                                              demangled ? demangled : text, kind);
    free(demangled);
    return name ? name->id : 0;
}

static void settle(void)
{
    stint_lock(LOCK_GPU);
    stint_devices_follow_reset();
    stint_busy_settle();
    stint_unlock(LOCK_GPU);
}

enum { WISH_FLUSH = 1 };

static uint64_t ns_between_flushes;

/* CUPTI returns a buffer unasked only when it is full, so live figures would lag, and the buffers
 * of threads that have ended would never come back. */
static uint64_t flush_routinely(uint32_t wishes)
{
    static uint64_t flushed_at;
    const uint64_t now = stint_calendar_ns();
    const uint64_t period = LOAD(ns_between_flushes);
    if (!(wishes & WISH_STOP) && (wishes & WISH_FLUSH || now - flushed_at >= period)) {
        /* A buffer that is held back may have earlier work, which the figures must wait for. */
        if (backend->flush(FLUSH_ROUTINE))
            settle();
        flushed_at = now;
    }
    return period;
}

static struct background flusher = {.name = "stint-gpu", .work = flush_routinely};

static void ask_for_flush(void)
{
    stint_background_wake(&flusher, WISH_FLUSH);
}

static void on_attached(void)
{
    const int saved_errno = errno;
    backend->now_ns(); /* The first call may be slow. */
    const uint64_t device_ns = backend->now_ns();
    stint_trace_set_device_lead(device_ns - stint_monotonic_ns());
    stint_devices_note_attached();
    if (LOAD(ns_between_flushes))
        stint_background_start(&flusher);
    errno = saved_errno;
}

static gpu_ticket begin_launch(void)
{
    return stint_gpu_begin_launch(backend->now_ns);
}

static const struct gpu_host host = {
    .name = name_id,
    .enter = stint_range_enter,
    .leave = stint_range_leave,
    .now = stint_range_now,
    .add_span = stint_range_add_span,
    .attached = on_attached,
    .describe = stint_devices_describe,
    .ask_for_flush = ask_for_flush,
    .begin_launch = begin_launch,
    .end_launch = stint_gpu_end_launch,
    .record = stint_gpu_record,
    .record_memory = stint_gpu_record_memory,
    .count_fault = stint_gpu_count_fault,
    .set_fault = stint_gpu_set_fault,
    .remark = stint_remark,
};

static void load_backend(void)
{
    stint_lock(LOCK_RUN);
    const bool has_arena = stint_header_create(); /* The back end may make names at once. */
    stint_unlock(LOCK_RUN);
    const char *reason = has_arena
                             ? "it is of another release, or serves another copy of the library"
                             : "out of memory";
    gpu_attach *attach = NULL;
    if (has_arena)
        *(void **)&attach = stint_plugin_entry(GPU_BACKEND_FILE, GPU_BACKEND_ENTRY, &reason);
    backend = attach ? attach(GPU_BACKEND_VERSION, &host) : NULL;
    if (!backend)
        stint_remark(
            "GPUs and NVTX are left out, since the CUDA back end cannot be loaded (%s). It "
            "is built where configure finds CUDA",
            reason);
}

static bool wants_implicit_start(void)
{
    return stint_is_on_in_environment("GPTL_GPU") ||
           stint_is_on_in_environment("GPTL_NVTX_CAPTURE");
}

/* Starts what the plan's options ask for, and takes out of the plan what cannot be had. */
static void plan_run(struct plan *plan)
{
    const int saved_errno = errno;
    const bool watches = stint_setting("GPTL_GPU");
    const bool captures = stint_setting("GPTL_NVTX_CAPTURE");
    const bool emits = stint_setting("GPTL_NVTX_EMIT");
    if (!backend && (watches || captures || emits))
        load_backend();
    if (backend)
        plan->marks = backend->route_ranges(captures, emits);
    STORE(ns_between_flushes, (uint64_t)stint_setting("GPTL_GPU_FLUSH") * 1000000000);
    const bool is_begun = watches && backend && stint_devices_prepare() && backend->begin();
    stint_gpu_set_accounting(is_begun);
    if (is_begun) {
        STORE(stint_is_device_memory, backend->is_device_memory);
        const unsigned last =
            stint_session.has_wrappers ? METRIC_DEVICE_BYTES_RECEIVED : METRIC_GPU_BANDWIDTH;
        for (unsigned metric = METRIC_GPU_KERNELS; metric <= last; metric++)
            plan->fixed_metrics |= stint_metric_bit(metric);
    }
    errno = saved_errno;
}

static void add_wrappers(void)
{
    stint_lock(LOCK_RUN);
    if (LOAD(stint_is_device_memory)) {
        stint_metric_use(METRIC_DEVICE_BYTES_SENT);
        stint_metric_use(METRIC_DEVICE_BYTES_RECEIVED);
    }
    stint_unlock(LOCK_RUN);
}

static void stop(void)
{
    stint_background_stop(&flusher);
    if (__atomic_exchange_n(&stint_is_device_memory, NULL, __ATOMIC_RELAXED))
        backend->end();
}

static void flush(bool is_last)
{
    if (!LOAD(stint_is_device_memory))
        return;
    const int saved_errno = errno;
    backend->flush(is_last ? FLUSH_LAST : FLUSH_FOR_REPORT);
    settle();
    errno = saved_errno;
}

const struct module stint_gpu_module = {
    .core = {.release_run = stint_gpu_release, .reset_node = stint_gpu_reset},
    .wants_implicit_start = wants_implicit_start,
    .plan = plan_run,
    .add_wrappers = add_wrappers,
    .flush = flush,
    .stop = stop,
};
