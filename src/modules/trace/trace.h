/* The timeline: finished calls in bounded buffers, which last as long as the process.
 *
 * A call is one span, written when it stops, so no loss can leave a start without its stop. Spans
 * are in ticks until their run ends, and then in nanoseconds of the monotonic clock. */
#ifndef STINT_MODULES_TRACE_TRACE_H
#define STINT_MODULES_TRACE_TRACE_H

#include "core/thread.h"
#include "modules/gpu/backend.h"

enum { STEP_MARK = 0, GPU_LANE_BITS = 9, GPU_LANES = 1 << GPU_LANE_BITS };

struct __attribute__((packed, aligned(4))) trace_span {
    uint64_t began, ended; /* A step's mark has its number in place of an end. */
    uint32_t name : NAME_ID_BITS;
    uint32_t is_beside : 1; /* It need not nest among its thread's others. */
    uint32_t lane : GPU_LANE_BITS;
};

enum trace_source {
    TRACE_CALLS,
    TRACE_OPEN_CALLS /* Those that a run's end has cut. */,
    TRACE_GPU
};

struct trace_buffer {
    struct trace_buffer *older;
    enum trace_source source;
    uint32_t thread;
    uint32_t count, capacity;
    uint32_t settled; /* So many are in nanoseconds, and only they may be read. */

    uint64_t dropped;
    struct trace_span spans[];
};

/* A stream, or a further row for work that overlaps in it. */
struct gpu_lane {
    uint32_t device, stream;
    uint64_t busy_until;
};

struct trace {
    struct trace_buffer *newest;
    uint64_t began_ns; /* 0 if no run was traced. */
    struct gpu_lane lanes[GPU_LANES];
    uint32_t lane_count;
};

struct trace_plan {
    uint32_t capacity; /* 0 for no trace. */
    uint64_t first_step, last_step;
    uint64_t gpu_lead_ns; /* Of the devices' clock over the monotonic one. */
};

/* For each run, under LOCK_RUN. It may be ended early, and more than once. */
void stint_trace_begin(const struct trace_plan *wanted);
void stint_trace_end(void);
/* Once it has ended. */
const struct trace *stint_trace(void);

/* These are for a tree's owner. The first turns its tracing on or off, to suit the step. */
void stint_trace_catch_up(struct thread *self);
void stint_trace_call(const struct thread *self, const struct node *node, uint64_t ended);
void stint_trace_beside(const struct thread *self, const struct node *node, uint64_t began,
                        uint64_t ended);
/* Under LOCK_STEPS. */
void stint_trace_step(const struct thread *self, uint64_t number, uint64_t ticks);

void stint_trace_gpu_work(const struct gpu_work *work);

#endif
