/* The trace is a timeline of finished calls, kept in bounded buffers that last as long as the
 * process.
 *
 * Spans are in ticks until their run ends, and then in nanoseconds of the monotonic clock. */
#pragma once

#include <stdio.h>

#include "base/word_table.h"
#include "core/spans.h"

enum { GPU_LANES = 1 << LANE_BITS };

enum trace_source {
    TRACE_CALLS,
    TRACE_OPEN_CALLS /* Calls that were open when a run ended. */,
    TRACE_GPU
};

/* A lane is a GPU's stream, or a further row for work that overlaps in that stream. */
struct gpu_lane {
    uint32_t device, stream;
    uint64_t busy_until;
};

struct trace {
    struct span_buffer *newest;
    uint64_t began_ns; /* It is 0 if no run was traced. */
    struct gpu_lane lanes[GPU_LANES];
    uint32_t lane_count;
};

/* The trace may be read only after it has ended. */
const struct trace *stint_trace(void);

/* This is work that a device has finished, timed on a clock that leads the monotonic one. */
struct device_work {
    uint32_t name, device, stream;
    uint64_t start_ns, end_ns;
};

void stint_trace_set_device_lead(uint64_t ns);
void stint_trace_device_work(const struct device_work *work);

/* The trace is written in the Trace Event Format, as a beginning, any ranks' events, and an end. */

/* This says how far a rank's monotonic clock is behind the trace's, at two of its moments. */
struct clock_lag {
    uint64_t at_ns[2];
    int64_t ns[2];
};

struct rank_trace {
    const struct trace *trace;
    uint32_t rank;
    const char *host;
    struct clock_lag lag;
    uint64_t origin_ns;               /* The start of the timeline, on the trace's clock. */
    struct word_table function_names; /* It maps the id of an address to that of its name. */
};

uint64_t stint_on_trace_clock(const struct clock_lag *lag, uint64_t ns);

void stint_put_trace_beginning(FILE *out);
void stint_put_trace_events(FILE *out, const struct rank_trace *rank);
void stint_put_trace_end(FILE *out);

/* Tells whether a rank has been asked to trace. */
bool stint_timeline_is_wanted(int rank);
/* Ends the trace and hands it over, once. Returns false if there is none. The caller releases the
 * table of names. */
bool stint_timeline_take(int rank, struct rank_trace *own);

/* Writes what no one has taken, to a file of this process's own. */
void stint_timeline_print_alone(void);
