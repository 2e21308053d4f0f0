/* A ring holds one thread's samples until they are recorded. The kernel fills it, with no signal.
 * Where perf_event_open is forbidden, a timer's signal fills it in the same form (timer.c). */
#pragma once

#include <linux/perf_event.h>
#include <stdbool.h>
#include <sys/types.h>
#include <time.h>

#include "symbols/unwinder.h"

enum { LARGEST_STACK_COPY = 16 * 1024, SMALLEST_RING = 32 * 1024 };

/* A zeroed ring is closed. It holds no descriptor, since the mapping keeps the event alive. */
struct ring {
    struct perf_event_mmap_page *control; /* The records follow this page. */
    size_t bytes;                         /* That of the records, which is a power of two. */
    uint64_t period_ns;
    bool is_timed, has_timer;
    int timer;
};

/* A sample begins with this. A copy of the stack follows, and then how much of that is filled. */
struct sample_head {
    struct perf_event_header header;
    uint64_t code;
    uint64_t ns;
    uint64_t has_registers;
    struct registers registers;
    uint64_t copy_bytes;
};

/* These open a ring for a thread of this process, and return 0 or an errno value. The first makes
 * the ring smaller if the limit on locked memory calls for that, and gives ENOMEM past it. */
int stint_ring_open(struct ring *ring, pid_t thread, size_t bytes, uint64_t period_ns);
/* The ring may be open already, and its timer stopped. */
int stint_timed_ring_open(struct ring *ring, pid_t thread, size_t bytes, uint64_t period_ns);
/* Installs the timers' handler. All rings lie in this block of memory. */
void stint_timers_prepare(const void *rings, size_t bytes);
void stint_ring_stop_timer(struct ring *ring);
/* No handler or bell may use the ring any more. */
void stint_ring_close(struct ring *ring);

/* A ring of a given size holds at least 15 samples. */
static inline size_t stint_ring_copy_bytes(size_t ring_bytes)
{
    return ring_bytes / 16 < LARGEST_STACK_COPY ? ring_bytes / 16 : LARGEST_STACK_COPY;
}

static inline size_t stint_ring_sample_bytes(const struct ring *ring)
{
    return sizeof(struct sample_head) + stint_ring_copy_bytes(ring->bytes) + sizeof(uint64_t);
}

/* This count of the bytes written so far is the thread's bell. */
static inline const uint64_t *stint_ring_head(const struct ring *ring)
{
    return (const uint64_t *)&ring->control->data_head;
}

static inline bool stint_ring_is_full(const struct ring *ring)
{
    return ACQUIRE(*stint_ring_head(ring)) - LOAD(ring->control->data_tail) +
               stint_ring_sample_bytes(ring) >=
           ring->bytes;
}

/* Returns where a position of the ring lies, and cuts *bytes to what follows it without a wrap. */
char *stint_ring_at(const struct ring *ring, uint64_t position, size_t *bytes);
void stint_ring_read(const struct ring *ring, uint64_t position, void *to, size_t bytes);
/* Reads the registers and the stack of a sample. The result lasts until the next call, or until the
 * ring's tail passes the sample. */
struct stopped_thread stint_ring_sample(const struct ring *ring, uint64_t position);
