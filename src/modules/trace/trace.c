#include "modules/trace/trace.h"

#include <errno.h>
#include <sys/mman.h>

#include "base/locks.h"
#include "base/messages.h"
#include "base/system.h"
#include "core/counter.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/steps/steps.h"

#define NOT_YET UINT64_MAX

/* These change under LOCK_TRACE. */
static struct trace trace;
static struct trace_plan plan;
static bool is_on;

static uint64_t device_lead_ns;

/* The steps that are traced, in ticks and on the monotonic clock. */
static struct moment_pair {
    uint64_t ticks, ns;
} from, until;

const struct trace *stint_trace(void)
{
    return &trace;
}

/* Hold LOCK_TRACE. */
static struct span_buffer *buffer_for(enum trace_source source, uint32_t thread)
{
    struct span_buffer *buffer = trace.newest;
    while (buffer && (buffer->source != source || buffer->thread != thread))
        buffer = buffer->older;
    if (buffer) {
        STORE(buffer->earliest, LOAD(from.ticks));
        return buffer;
    }
    const int saved_errno = errno;
    const uint32_t capacity = source == TRACE_OPEN_CALLS ? SPAN_RESERVE : plan.capacity;
    const size_t bytes = sizeof *buffer + ((size_t)capacity + SPAN_RESERVE) * sizeof *buffer->spans;
    if ((buffer = stint_pages_map(bytes))) {
        /* Now, since page faults would cost more than all the rest, and show in the trace. */
        madvise(buffer, bytes, MADV_HUGEPAGE);
        for (size_t at = 0; source == TRACE_CALLS && at < bytes; at += SMALLEST_PAGE)
            ((volatile char *)buffer)[at] = 0;
        *buffer = (struct span_buffer){.older = trace.newest,
                                       .source = source,
                                       .thread = thread,
                                       .capacity = capacity,
                                       .earliest = LOAD(from.ticks),
                                       .uses_reserve = source == TRACE_CALLS};
        trace.newest = buffer;
    }
    errno = saved_errno;
    return buffer;
}

static void set_moment(struct moment_pair *moment, uint64_t ticks, uint64_t ns)
{
    STORE(moment->ticks, ticks);
    STORE(moment->ns, ns);
}

void stint_trace_step(struct thread *self, uint64_t number, uint64_t ticks)
{
    if (!ACQUIRE(is_on))
        return;
    if (self->spans)
        stint_spans_add(self->spans, (struct call_span){ticks, number, SPAN_IS_MARK, 0, 0});
    if (number + 1 == LOAD(plan.first_step) && LOAD(from.ns) == NOT_YET)
        set_moment(&from, ticks, stint_monotonic_ns());
    if (number == LOAD(plan.last_step) && LOAD(until.ns) == NOT_YET)
        set_moment(&until, ticks, stint_monotonic_ns());
}

void stint_trace_catch_up(struct thread *self)
{
    const bool is_wanted = ACQUIRE(is_on) && LOAD(from.ns) != NOT_YET && LOAD(until.ns) == NOT_YET;
    if (is_wanted && !self->spans) {
        stint_lock(LOCK_TRACE);
        struct span_buffer *buffer = buffer_for(TRACE_CALLS, (uint32_t)self->number);
        stint_unlock(LOCK_TRACE);
        STORE(self->spans, buffer);
        if (!buffer)
            stint_remark("some threads are not traced: out of memory");
    } else if (!is_wanted && self->spans) {
        for (const struct node *node = self->top; ACQUIRE(is_on) && node->parent;
             node = node->parent)
            if (node->started != UNTIMED)
                stint_spans_add_call(self->spans, node, LOAD(until.ticks));
        STORE(self->spans, NULL);
    }
}

static uint32_t lane_for(const struct device_work *work)
{
    uint32_t number = 0;
    for (const struct gpu_lane *lane = trace.lanes; number < trace.lane_count; lane++, number++)
        if (lane->device == work->device && lane->stream == work->stream &&
            lane->busy_until <= work->start_ns)
            break;
    if (number < GPU_LANES) {
        trace.lanes[number] = (struct gpu_lane){work->device, work->stream, work->end_ns};
        trace.lane_count += number == trace.lane_count;
    }
    return number;
}

void stint_trace_set_device_lead(uint64_t ns)
{
    STORE(device_lead_ns, ns);
}

void stint_trace_device_work(const struct device_work *work)
{
    if (!ACQUIRE(is_on))
        return;
    stint_lock(LOCK_TRACE);
    const uint64_t began = work->start_ns - LOAD(device_lead_ns);
    const uint64_t ended = work->end_ns - LOAD(device_lead_ns);
    struct span_buffer *buffer =
        is_on && ended >= LOAD(from.ns) && began < LOAD(until.ns) ? buffer_for(TRACE_GPU, 0) : NULL;
    const uint32_t lane = buffer && buffer->count < buffer->capacity ? lane_for(work) : GPU_LANES;
    if (lane < GPU_LANES)
        stint_spans_add(buffer, (struct call_span){began, ended, work->name & MAX_NAMES, 0,
                                                   lane & (GPU_LANES - 1)});
    else if (buffer)
        buffer->dropped++;
    stint_unlock(LOCK_TRACE);
}

void stint_trace_begin(const struct trace_plan *wanted)
{
    const uint64_t step = stint_steps_so_far() + 1;
    const uint64_t ns = stint_monotonic_ns();
    stint_lock(LOCK_TRACE);
    plan.capacity = wanted->capacity;
    STORE(plan.first_step, wanted->first_step);
    STORE(plan.last_step, wanted->last_step);
    set_moment(&from, 0, step >= plan.first_step ? ns : NOT_YET);
    set_moment(&until, 0, step > plan.last_step ? 0 : NOT_YET);
    if (plan.capacity && !trace.began_ns)
        trace.began_ns = ns | 1;
    PUBLISH(is_on, plan.capacity != 0);
    stint_unlock(LOCK_TRACE);
}

/* As any reader does, since the owner may be running. */
static void add_open_calls(const struct thread *thread, uint64_t ticks)
{
    const struct tree *tree = &thread->tree;
    for (uint32_t i = ACQUIRE(tree->node_count); i-- > 0;) {
        const struct node *node = stint_table_get(stint_own_arena(), &tree->nodes, i);
        if (stint_phase(ACQUIRE(node->state)) != PHASE_OPEN || LOAD(node->started) == UNTIMED)
            continue;
        struct span_buffer *buffer = buffer_for(TRACE_OPEN_CALLS, (uint32_t)thread->number);
        if (buffer)
            stint_spans_add_call(buffer, node, ticks);
    }
}

static void settle(struct span_buffer *buffer, struct moment_pair now, uint64_t scale)
{
    const uint32_t count = ACQUIRE(buffer->count);
    const uint32_t first = buffer->settled;
    STORE(buffer->settled, count);
    for (uint32_t i = first; buffer->source != TRACE_GPU && i < count; i++) {
        struct call_span *span = &buffer->spans[i];
        span->began = now.ns - stint_ticks_to_ns(stint_elapsed(span->began, now.ticks), scale);
        if (span->name != SPAN_IS_MARK)
            span->ended = now.ns - stint_ticks_to_ns(stint_elapsed(span->ended, now.ticks), scale);
    }
}

void stint_trace_end(void)
{
    if (!ACQUIRE(is_on))
        return;
    uint64_t scale = 0;
    stint_lock(LOCK_TRACE);
    PUBLISH(is_on, false);
    const struct moment_pair now = {.ticks = stint_clock_peek(&scale), .ns = stint_monotonic_ns()};
    for (uint32_t number = 0; number < stint_header()->thread_count; number++) {
        const struct thread *thread = stint_thread_numbered((int)number);
        if (thread && LOAD(thread->spans))
            add_open_calls(thread, LOAD(until.ns) == NOT_YET ? now.ticks : LOAD(until.ticks));
    }
    for (struct span_buffer *buffer = trace.newest; buffer; buffer = buffer->older)
        settle(buffer, now, scale);
    stint_unlock(LOCK_TRACE);
    stint_advance_epoch();
}
