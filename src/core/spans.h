/* A log of a thread's finished calls, which a module turns on by giving the thread a buffer. A call
 * is one span, written when it stops, so no loss can leave a start without its stop. */
#pragma once

#include "core/thread.h"

enum {
    SPAN_IS_MARK = 0, /* A span with this name is no call, and has a number in place of its end. */
    LANE_BITS = 9,
    /* Past its capacity, a buffer may still take the calls that were open when it filled: they are
     * the outermost. */
    SPAN_RESERVE = 1024
};

struct __attribute__((packed, aligned(4))) call_span {
    uint64_t began, ended;
    uint32_t name : NAME_ID_BITS;
    uint32_t is_beside : 1; /* It need not nest among its thread's others. */
    uint32_t lane : LANE_BITS;
};

struct span_buffer {
    uint32_t count, capacity;
    uint64_t earliest; /* A call that began before these ticks is cut short. */
    uint64_t dropped;
    uint32_t settled; /* This many spans belong to runs that have ended. */
    bool uses_reserve;

    /* These are for the buffer's provider. */
    struct span_buffer *older;
    uint32_t source, thread;

    struct call_span spans[];
};

/* One thread at a time may add to a buffer. */
void stint_spans_add(struct span_buffer *buffer, struct call_span span);
void stint_spans_add_call(struct span_buffer *buffer, const struct node *node, uint64_t ended);
/* Adds the call that the thread has just closed. Returns 0, so that a stop can end with it. */
int stint_spans_add_closed(const struct thread *self, const struct node *node);
void stint_spans_add_beside(struct span_buffer *buffer, const struct node *node, uint64_t began,
                            uint64_t ended);
