/* The log holds a rank's intervals until the job ends, in a fixed amount of memory.
 *
 * Once it is full, it keeps an interval with a chance that is proportional to its length, so a long
 * wait is never missed. The draw is a hash of the interval's number, and an interval is about as
 * long on each rank, so the ranks keep much the same ones without talking. */
#pragma once

#include <stddef.h>

#include "base/key.h"
#include "modules/waiting/marks.h"

enum { LOG_BYTES = 1280 * 1024 };

/* An interval ends with a collective call or a step, and its number counts those. */
struct interval {
    uint64_t number, length_ns;
    uint64_t mpi_ns, closing_ns; /* The closing call is part of the time in MPI. */
    float sample_weight;         /* The judging sets this. */
    uint32_t grain_us;           /* A sample stands for this much time, or a multiple of it. */
    uint16_t series, closing_account;
    uint16_t gain_count, sample_count;
    /* These are the accounts' own times, without the closing call. The samples follow them. */
    struct gain gains[];
};

static inline const struct kept_sample *stint_samples_of(const struct interval *interval)
{
    return (const void *)(interval->gains + interval->gain_count);
}

/* An interval of 2 to this power nanoseconds, or more, is sure to be kept. */
extern HIDDEN unsigned stint_log_level;

static ALWAYS_INLINE bool stint_is_drawn(uint64_t number, uint64_t length_ns)
{
    return stint_mix(stint_mix(number, 0), 0) >> 1 >> (63 - stint_log_level) <= length_ns;
}

/* Returns the chance with which an interval has stayed in the log. */
double stint_chance_of(const struct interval *interval);

/* Returns false when memory has run out. */
bool stint_log_open(void);
void stint_log_clear(void);
void stint_log_close(void);

/* Adds an interval, if it is still drawn once there is room for it. The head needs only its
 * number, length, series and closing call. */
void stint_log_add(const struct interval *head, const struct mark *mark, uint64_t tick_scale);

/* Steps through the intervals in the order of their ends, from null to null. */
struct interval *stint_interval_after(const struct interval *interval);
