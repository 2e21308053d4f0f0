#include "modules/trace/timeline.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/environment.h"
#include "base/launcher.h"
#include "base/locks.h"
#include "base/messages.h"
#include "base/system.h"
#include "base/world.h"
#include "core/counter.h"
#include "core/names.h"
#include "format/header.h"
#include "modules/steps/steps.h"
#include "session/module.h"
#include "session/reserved.h"
#include "settings/options.h"

static struct trace_plan wanted;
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

/* "N", "N-M" or "N-". */
static bool parse_steps(const char *text, struct trace_plan *plan)
{
    char *end = NULL;
    if (text[strspn(text, "0123456789-")] || *text == '-' ||
        strchr(text, '-') != strrchr(text, '-'))
        return false;
    const uint64_t first = strtoull(text, &end, 10);
    const uint64_t last = !*end ? first : end[1] ? strtoull(end + 1, NULL, 10) : UINT64_MAX;
    if (first == 0 || last < first)
        return false;
    plan->first_step = first;
    plan->last_step = last;
    return true;
}

static void plan_trace(void)
{
    const char *steps = stint_getenv("GPTL_TRACE_STEPS");

    wanted.capacity = (uint32_t)stint_setting("GPTL_TRACE_CALLS");
    wanted.first_step = 1;
    wanted.last_step = UINT64_MAX;
    if (steps && *steps && !parse_steps(steps, &wanted))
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

static void begin_run(const struct plan *plan)
{
    (void)plan;
    stint_trace_begin(&wanted);
}

static void reserve_file(void)
{
    if (tracer || !stint_trace()->began_ns)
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
    stint_trace_end();
    stint_unlock(LOCK_RUN);
    for (const struct span_buffer *buffer = stint_trace()->newest; buffer; buffer = buffer->older)
        dropped += LOAD(buffer->dropped);
    if (dropped && !known_drops)
        stint_remark("a trace buffer filled up, and later events were dropped: raise "
                     "GPTL_TRACE_CALLS, or set GPTL_TRACE_STEPS");
    known_drops = dropped;
}

/* Returns how many different ones there are. `names` has room for them, or is null. */
static size_t list_functions(struct word_table *table, const struct name **names)
{
    size_t count = 0;
    for (const struct span_buffer *buffer = stint_trace()->newest; buffer; buffer = buffer->older) {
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
    *own = (struct rank_trace){
        .trace = stint_trace(), .rank = (uint32_t)rank, .host = system.nodename};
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
    if (has_spans) /* Or it may be a script that only started the program. */
        stint_print_large(stint_reserved_target(&own_file),
                          (struct document){write_alone, &own, false});
    else if (!own.trace->newest && stint_steps_so_far())
        stint_warn("there is no trace: the run never reached the steps of GPTL_TRACE_STEPS");
    stint_word_table_release(&own.function_names);
}

const struct module stint_trace_module = {
    .core = {.begin_run = begin_run, .end_run = stint_trace_end, .catch_up = stint_trace_catch_up},
    .plan = plan_run,
    .begin = reserve_file,
    .end_step = stint_trace_step,
    .end_watch = end_tracing,
    .write_at_exit = stint_timeline_print_alone,
};
