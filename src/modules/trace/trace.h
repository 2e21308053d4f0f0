/* The timeline: finished calls in bounded buffers, which last as long as the process.
 *
 * Spans are in ticks until their run ends, and then in nanoseconds of the monotonic clock. */
#ifndef STINT_MODULES_TRACE_TRACE_H
#define STINT_MODULES_TRACE_TRACE_H

#include "core/spans.h"

enum { GPU_LANES = 1 << LANE_BITS };

enum trace_source {
    TRACE_CALLS,
    TRACE_OPEN_CALLS /* Those that a run's end has cut. */,
    TRACE_GPU
};

/* A stream, or a further row for work that overlaps in it. */
struct gpu_lane {
    uint32_t device, stream;
    uint64_t busy_until;
};

struct trace {
    struct span_buffer *newest;
    uint64_t began_ns; /* 0 if no run was traced. */
    struct gpu_lane lanes[GPU_LANES];
    uint32_t lane_count;
};

struct trace_plan {
    uint32_t capacity; /* 0 for no trace. */
    uint64_t first_step, last_step;
};

/* For each run, under LOCK_RUN. It may be ended early, and more than once. */
void stint_trace_begin(const struct trace_plan *wanted);
void stint_trace_end(void);
/* Once it has ended. */
const struct trace *stint_trace(void);

/* Turns the calling thread's tracing on or off, to suit the step. */
void stint_trace_catch_up(struct thread *self);
/* Hold LOCK_STEPS. */
void stint_trace_step(struct thread *self, uint64_t number, uint64_t ticks);

/* Work that a device has finished, timed on a clock that leads the monotonic one. */
struct device_work {
    uint32_t name, device, stream;
    uint64_t start_ns, end_ns;
};

void stint_trace_set_device_lead(uint64_t ns);
void stint_trace_device_work(const struct device_work *work);

#endif
