/* This file writes a rank's trace in the Trace Event Format, which Perfetto reads. */
#include "modules/trace/trace.h"

#include <inttypes.h>

#include "core/names.h"
#include "io/json/values.h"
#include "profile/figures.h"
#include "session/launch.h"

/* Viewers want ids that are unique in the file, and take 0 for the kernel's idle task. */
enum { IDS_PER_RANK = 4096, FIRST_LANE_ID = IDS_PER_RANK - GPU_LANES };
enum { MOST_LEVELS = 256 };

uint64_t stint_on_trace_clock(const struct clock_lag *lag, uint64_t ns)
{
    const int64_t span = (int64_t)(lag->at_ns[1] - lag->at_ns[0]);
    __extension__ const __int128 drift =
        (__int128)(lag->ns[1] - lag->ns[0]) * (int64_t)(ns - lag->at_ns[0]);
    return ns + (uint64_t)lag->ns[0] + (drift && span > 0 ? (uint64_t)(drift / span) : 0);
}

static uint64_t time_of(const struct rank_trace *rank, uint64_t ns)
{
    return stint_elapsed(rank->origin_ns, stint_on_trace_clock(&rank->lag, ns));
}

static void put_microseconds(FILE *out, const char *before, uint64_t ns)
{
    stint_json_integer(out, before, ns / 1000);
    putc_unlocked('.', out);
    for (unsigned place = 100; place; place /= 10)
        putc_unlocked((int)('0' + ns / place % 10), out);
}

static void open_event(FILE *out, const struct rank_trace *rank, const char *phase, uint32_t track)
{
    const uint64_t process = (rank->rank + UINT64_C(1)) * IDS_PER_RANK;
    stint_json_string(out, ",\n{\"ph\":", phase);
    stint_json_integer(out, ",\"pid\":", process);
    stint_json_integer(out, ",\"tid\":", process + track);
}

static void name_track(FILE *out, const struct rank_trace *rank, uint32_t track, const char *kind,
                       const char *name)
{
    open_event(out, rank, "M", track);
    stint_json_string(out, ",\"name\":", kind);
    stint_json_string(out, ",\"args\":{\"name\":", name);
    fputs("}}", out);
}

static void put_mark(FILE *out, const struct rank_trace *rank, uint32_t track, uint64_t ns,
                     const char *name, const char *scope)
{
    open_event(out, rank, "i", track);
    put_microseconds(out, ",\"ts\":", time_of(rank, ns));
    stint_json_string(out, ",\"s\":", scope);
    stint_json_string(out, ",\"name\":", name);
    fputc('}', out);
}

struct extent {
    uint64_t times[2];
};

static struct extent extent_of(const struct rank_trace *rank, const struct call_span *span)
{
    return (struct extent){{time_of(rank, span->began), time_of(rank, span->ended)}};
}

/* A nest holds the calls around the one that is written next. Calls are written last first, so the
 * outermost come first. */
struct nest {
    struct {
        uint64_t began;
        struct extent shown;
    } around[MOST_LEVELS];
    uint32_t depth;
};

/* Viewers add a start and a duration in floating point, and then get calls that touch out of order.
 * So those are moved a nanosecond apart. */
static struct extent set_apart(struct nest *nest, struct extent extent)
{
    const uint64_t began = extent.times[0];
    uint64_t bound = nest->depth ? nest->around[nest->depth - 1].shown.times[1] : UINT64_MAX;
    while (nest->depth && nest->around[nest->depth - 1].began > began)
        bound = nest->around[--nest->depth].shown.times[0];
    if (nest->depth)
        extent.times[0] = stint_max(began, nest->around[nest->depth - 1].shown.times[0] + 1);
    extent.times[1] = stint_max(extent.times[0], stint_min(extent.times[1], bound - (bound > 0)));
    if (nest->depth < MOST_LEVELS) {
        nest->around[nest->depth].began = began;
        nest->around[nest->depth++].shown = extent;
    }
    return extent;
}

static void put_call(FILE *out, const struct rank_trace *rank, uint32_t track,
                     const struct call_span *span, struct extent extent, uint32_t number)
{
    const uint64_t renamed = stint_word_get(&rank->function_names, span->name);
    const char *name = stint_name_by_id(renamed ? (int)renamed : span->name)->text;
    const uint64_t *times = extent.times;
    /* Events of a thread must nest, so the others are asynchronous: a beginning and an end. */
    for (int side = 0; side <= span->is_beside; side++) {
        open_event(out, rank, !span->is_beside ? "X" : side ? "e" : "b", track);
        put_microseconds(out, ",\"ts\":", times[side]);
        if (span->is_beside)
            fprintf(out, ",\"cat\":\"overlapping\",\"id2\":{\"local\":\"0x%x%08x\"}", track,
                    number);
        else
            put_microseconds(out, ",\"dur\":", stint_elapsed(times[0], times[1]));
        stint_json_string(out, ",\"name\":", name);
        putc_unlocked('}', out);
    }
}

static uint64_t end_of(const struct call_span *span)
{
    return span->name == SPAN_IS_MARK ? span->began : span->ended;
}

static void put_losses(FILE *out, const struct rank_trace *rank, uint32_t track,
                       const struct span_buffer *buffer)
{
    char text[80];
    if (!buffer || !LOAD(buffer->dropped) || !buffer->settled)
        return;
    snprintf(text, sizeof text, "buffer full: %" PRIu64 " later event(s) dropped",
             LOAD(buffer->dropped));
    put_mark(out, rank, track,
             end_of(&buffer->spans[stint_min(buffer->settled, buffer->capacity) - 1]), text, "t");
}

static void put_thread(FILE *out, const struct rank_trace *rank, const struct span_buffer *calls)
{
    const struct span_buffer *open = rank->trace->newest;
    while (open && (open->source != TRACE_OPEN_CALLS || open->thread != calls->thread))
        open = open->older;
    const uint32_t track = calls->thread + (calls->thread < FIRST_LANE_ID ? 0 : GPU_LANES);
    struct nest nest = {.depth = 0};
    char text[40];
    snprintf(text, sizeof text, "thread %u", calls->thread);
    name_track(out, rank, track, "thread_name", text);
    for (uint32_t i = calls->settled, k = open ? open->settled : 0; i + k > 0;) {
        const bool is_open = k && (!i || open->spans[k - 1].ended >= end_of(&calls->spans[i - 1]));
        const struct call_span *span = is_open ? &open->spans[--k] : &calls->spans[--i];
        if (span->name == SPAN_IS_MARK) {
            snprintf(text, sizeof text, "end of step %" PRIu64, span->ended);
            put_mark(out, rank, track, span->began, text, "p");
        } else {
            put_call(out, rank, track, span,
                     span->is_beside ? extent_of(rank, span)
                                     : set_apart(&nest, extent_of(rank, span)),
                     i);
        }
    }
    put_losses(out, rank, track, calls);
    put_losses(out, rank, track, open);
}

static void put_gpus(FILE *out, const struct rank_trace *rank, const struct span_buffer *work)
{
    const struct trace *trace = rank->trace;
    for (uint32_t i = 0; i < trace->lane_count; i++) {
        char text[48];
        snprintf(text, sizeof text, "GPU %u stream %u", trace->lanes[i].device,
                 trace->lanes[i].stream);
        name_track(out, rank, FIRST_LANE_ID + i, "thread_name", text);
    }
    for (const struct call_span *span = work->spans; span < work->spans + work->settled; span++)
        put_call(out, rank, FIRST_LANE_ID + (uint32_t)span->lane, span, extent_of(rank, span), 0);
    put_losses(out, rank, FIRST_LANE_ID, work);
}

void stint_put_trace_events(FILE *out, const struct rank_trace *rank)
{
    char text[128];
    snprintf(text, sizeof text, "rank %u on %s", rank->rank, rank->host);
    name_track(out, rank, 0, "process_name", text);
    for (const struct span_buffer *buffer = rank->trace->newest; buffer; buffer = buffer->older)
        if (buffer->source != TRACE_OPEN_CALLS)
            (buffer->source == TRACE_GPU ? put_gpus : put_thread)(out, rank, buffer);
}

/* The beginning has one event, so that each later event can start with a comma. */
void stint_put_trace_beginning(FILE *out)
{
    const struct stamp stamp = stint_own_stamp();
    fprintf(out,
            "{\"traceEvents\":[\n{\"ph\":\"M\",\"name\":\"version\",\"args\":{\"stint\":"
            "\"" PACKAGE_VERSION "\",\"" STAMP_NOTE "\":\"%s\"}}",
            stint_stamp_text(&stamp).text);
}

void stint_put_trace_end(FILE *out)
{
    fputs("\n],\"displayTimeUnit\":\"ns\"}\n", out);
}
