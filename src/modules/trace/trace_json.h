/* The timeline in the Trace Event Format. A file is a beginning, any ranks' events, and an end. */
#ifndef STINT_MODULES_TRACE_TRACE_JSON_H
#define STINT_MODULES_TRACE_TRACE_JSON_H

#include <stdio.h>

#include "base/word_table.h"
#include "modules/trace/trace.h"

/* How far a rank's monotonic clock is behind the trace's, at two of its moments. */
struct clock_lag {
    uint64_t at_ns[2];
    int64_t ns[2];
};

struct rank_trace {
    const struct trace *trace;
    uint32_t rank;
    const char *host;
    struct clock_lag lag;
    uint64_t origin_ns;               /* On the trace's clock. */
    struct word_table function_names; /* From the id of an address to that of its name. */
};

uint64_t stint_on_trace_clock(const struct clock_lag *lag, uint64_t ns);

void stint_put_trace_beginning(FILE *out);
void stint_put_trace_events(FILE *out, const struct rank_trace *rank);
void stint_put_trace_end(FILE *out);

#endif
