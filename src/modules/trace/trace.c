/* This file fills the trace's buffers, and decides which ranks and steps are traced and who writes
 * the file. */
#include "modules/trace/trace.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/launcher.h"
#include "base/messages.h"
#include "base/world.h"
#include "core/counter.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "format/header.h"
#include "modules/steps/steps.h"
#include "session/module.h"
#include "session/print.h"
#include "session/reserved.h"

#define NOT_YET UINT64_MAX

struct trace_plan {
    uint32_t capacity; /* 0 for no trace. */
    uint64_t first_step, last_step;
};

/* These change under LOCK_TRACE. */
static struct trace trace;
static struct trace_plan planned;
static bool is_on;

static struct trace_plan wanted; /* The next run gets this plan. */
static uint64_t device_lead_ns;

/* The traced steps lie between these moments, in ticks and on the monotonic clock. */
static struct moment_pair {
    uint64_t ticks, ns;
} from, until;

const struct trace *stint_trace(void)
{
    return &trace;
}

/* The caller holds LOCK_TRACE. */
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
    const uint32_t capacity = source == TRACE_OPEN_CALLS ? SPAN_RESERVE : planned.capacity;
    const size_t bytes = sizeof *buffer + ((size_t)capacity + SPAN_RESERVE) * sizeof *buffer->spans;
    buffer = stint_pages_map(bytes);
    if (buffer) {
        /* The pages are touched now, since later faults would cost more than the tracing, and show
         * in it. */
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

static void end_step(struct thread *self, uint64_t number, uint64_t ticks)
{
    if (!ACQUIRE(is_on))
        return;
    if (self->spans)
        stint_spans_add(self->spans, (struct call_span){ticks, number, SPAN_IS_MARK, 0, 0});
    if (number + 1 == LOAD(planned.first_step) && LOAD(from.ns) == NOT_YET)
        set_moment(&from, ticks, stint_monotonic_ns());
    if (number == LOAD(planned.last_step) && LOAD(until.ns) == NOT_YET)
        set_moment(&until, ticks, stint_monotonic_ns());
}

static void catch_up(struct thread *self)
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

static void begin_run(const struct plan *plan)
{
    (void)plan;
    const uint64_t step = stint_steps_so_far() + 1;
    const uint64_t ns = stint_monotonic_ns();
    stint_lock(LOCK_TRACE);
    planned.capacity = wanted.capacity;
    STORE(planned.first_step, wanted.first_step);
    STORE(planned.last_step, wanted.last_step);
    set_moment(&from, 0, step >= planned.first_step ? ns : NOT_YET);
    set_moment(&until, 0, step > planned.last_step ? 0 : NOT_YET);
    if (planned.capacity && !trace.began_ns)
        trace.began_ns = ns | 1;
    PUBLISH(is_on, planned.capacity != 0);
    stint_unlock(LOCK_TRACE);
}

/* The nodes are read atomically, since their owner may be running. */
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

static void end_run(void)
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

static pid_t tracer; /* A forked child leaves the trace alone. */
static bool is_taken;
static struct reserved_file own_file;
static int own_rank;

static int rank_so_far(void)
{
    return stint_world_rank() >= 0 ? stint_world_rank() : stint_ask_launcher().rank;
}

bool stint_timeline_is_wanted(int rank)
{
    const char *ranks = stint_getenv("GPTL_TRACE_RANKS");
    bool is_member = rank == 0;
    if (ranks && *ranks && !stint_rank_set_holds(ranks, rank, &is_member) && is_member)
        stint_remark("GPTL_TRACE_RANKS=\"%s\" is taken as \"0\": it takes a list such as 0,8-15",
                     ranks);
    return stint_is_on_in_environment("GPTL_TRACE") && (is_member || !ranks || !*ranks);
}

/* Reads "N", "N-M" or "N-" into the wanted plan. Returns false if the text is none of these. */
static bool parse_steps(const char *text)
{
    char *end = NULL;
    if (text[strspn(text, "0123456789-")] || *text == '-' ||
        strchr(text, '-') != strrchr(text, '-'))
        return false;
    const uint64_t first = strtoull(text, &end, 10);
    const uint64_t last = !*end ? first : end[1] ? strtoull(end + 1, NULL, 10) : UINT64_MAX;
    if (first == 0 || last < first)
        return false;
    wanted.first_step = first;
    wanted.last_step = last;
    return true;
}

static void plan_trace(void)
{
    const char *steps = stint_getenv("GPTL_TRACE_STEPS");

    wanted = (struct trace_plan){(uint32_t)stint_setting("GPTL_TRACE_CALLS"), 1, UINT64_MAX};
    if (steps && *steps && !parse_steps(steps))
        stint_remark(
            "GPTL_TRACE_STEPS=\"%s\" is ignored: it takes steps from 1 up, as in 7, 100-110 or 2-",
            steps);
}

static void plan_run(struct plan *plan)
{
    const int saved_errno = errno;
    (void)plan;
    wanted = (struct trace_plan){0};
    /* A rank that does not know its number yet traces, in case it is wanted. */
    const int rank = rank_so_far();
    if (stint_setting("GPTL_TRACE") && (rank < 0 || stint_timeline_is_wanted(rank)))
        plan_trace();
    errno = saved_errno;
}

static void reserve_file(void)
{
    if (tracer || !trace.began_ns)
        return;
    tracer = getpid();
    own_rank = rank_so_far();
    stint_reserve(&own_file, BY_EXIT, own_rank < 0 ? FILE_TRACE : FILE_RANK_TRACE, own_rank, false);
}

/* Ends the tracing, and remarks on what was dropped. */
static void end_tracing(void)
{
    static uint64_t known_drops;
    uint64_t dropped = 0;
    if (tracer != getpid() || is_taken)
        return;
    TELL_MODULES(flush, true);
    stint_lock(LOCK_RUN);
    end_run();
    stint_unlock(LOCK_RUN);
    for (const struct span_buffer *buffer = trace.newest; buffer; buffer = buffer->older)
        dropped += LOAD(buffer->dropped);
    if (dropped && !known_drops)
        stint_remark("a trace buffer filled up, and later events were dropped: raise "
                     "GPTL_TRACE_CALLS, or set GPTL_TRACE_STEPS");
    known_drops = dropped;
}

/* Enters the traced functions in the table, and returns how many there are. `names` has room for
 * them, or is null. */
static size_t list_functions(struct word_table *table, const struct name **names)
{
    size_t count = 0;
    for (const struct span_buffer *buffer = trace.newest; buffer; buffer = buffer->older) {
        for (uint32_t i = 0; i < buffer->settled; i++) {
            const struct name *name = stint_name_by_id(buffer->spans[i].name);
            uint64_t *entry =
                name && stint_kind(name->kind)->is_address ? stint_word_at(table, name->id) : NULL;
            if (entry && !*entry) {
                *entry = name->id;
                if (names)
                    names[count] = name;
                count++;
            }
        }
    }
    return count;
}

static void name_functions(struct word_table *table)
{
    const size_t count = list_functions(table, NULL);
    stint_word_table_release(table);
    const struct name **names = count ? calloc(2 * count, sizeof(const struct name *)) : NULL;
    if (names && list_functions(table, names) == count) {
        memcpy(names + count, names, count * sizeof(const struct name *));
        const bool are_named = stint_name_addresses(names + count, count);
        for (size_t i = 0; are_named && i < count; i++) {
            uint64_t *entry = stint_word_at(table, names[i]->id);
            if (entry)
                *entry = names[count + i]->id;
        }
    }
    free(names);
}

bool stint_timeline_take(int rank, struct rank_trace *own)
{
    static struct utsname system;
    end_tracing();
    const bool has_trace = tracer == getpid() && !is_taken && stint_timeline_is_wanted(rank);
    is_taken = true;
    uname(&system);
    *own = (struct rank_trace){.trace = &trace, .rank = (uint32_t)rank, .host = system.nodename};
    if (has_trace)
        name_functions(&own->function_names);
    return has_trace;
}

static bool write_alone(FILE *out, const void *own)
{
    stint_put_trace_beginning(out);
    stint_put_trace_events(out, own);
    stint_put_trace_end(out);
    return true;
}

/* Ranks that cannot ask each other go by the calendar, from midnight UTC. */
void stint_timeline_print_alone(void)
{
    const uint64_t day_ns = UINT64_C(86400000000000);
    struct rank_trace own;
    if (!tracer || !stint_timeline_take(own_rank < 0 ? 0 : own_rank, &own))
        return;
    if (own_rank >= 0)
        own.lag.ns[0] = own.lag.ns[1] = (int64_t)(stint_calendar_ns() - stint_monotonic_ns());
    own.origin_ns = stint_on_trace_clock(&own.lag, own.trace->began_ns);
    own.origin_ns -= own_rank < 0 ? 0 : own.origin_ns % day_ns;
    bool has_spans = false;
    for (const struct span_buffer *buffer = own.trace->newest; buffer; buffer = buffer->older)
        has_spans |= buffer->settled > 0;
    if (has_spans) /* A process without spans may be a script that only started the program. */
        stint_print_large(stint_reserved_target(&own_file),
                          (struct document){write_alone, &own, false});
    else if (!own.trace->newest && stint_steps_so_far())
        stint_warn("there is no trace: the run never reached the steps of GPTL_TRACE_STEPS");
    stint_word_table_release(&own.function_names);
}

const struct module stint_trace_module = {
    .core = {.begin_run = begin_run, .end_run = end_run, .catch_up = catch_up},
    .plan = plan_run,
    .begin = reserve_file,
    .end_step = end_step,
    .end_watch = end_tracing,
    .write_at_exit = stint_timeline_print_alone,
};
