/* A mark is a moment at which an interval began. It sums up what has happened since: each
 * account's time with that of its children, and the thread's samples. */
#pragma once

#include "core/clock.h"

enum { ACCOUNT_BITS = 12, MOST_ACCOUNTS = 1 << ACCOUNT_BITS, MOST_SAMPLES = 1024, MOST_MARKS = 33 };

#define LONGEST_GAIN_NS (UINT64_MAX >> ACCOUNT_BITS)

struct gain {
    uint64_t ns : 64 - ACCOUNT_BITS, account : ACCOUNT_BITS;
};

static inline struct gain stint_gain(uint16_t account, uint64_t ns)
{
    return (struct gain){(ns < LONGEST_GAIN_NS ? ns : LONGEST_GAIN_NS) & LONGEST_GAIN_NS,
                         account & (MOST_ACCOUNTS - 1U)};
}

struct kept_sample {
    struct gain gain;
    uintptr_t code;
};

struct mark {
    uint64_t began;
    bool is_spoilt; /* Some of its time was not measured. */
    uint32_t touched_count, sample_count;
    uint32_t earlier_count; /* So many of the touched accounts have time from earlier runs. */
    uint64_t earlier_length_ns;
    /* Once the samples fill their room, one is kept for each grain of time. The grain doubles
     * whenever they fill it again. */
    uint64_t grain_ns, ns_beyond_grains;
    uint16_t touched[MOST_ACCOUNTS]; /* These are the accounts that have ticks. */
    uint64_t ticks[MOST_ACCOUNTS];
    /* These go by position among the touched. Each such account has one tick that is no time, so
     * that it counts as touched. */
    uint64_t earlier_ns[MOST_ACCOUNTS];
    struct kept_sample samples[MOST_SAMPLES];
};

struct open_marks {
    uint32_t count;
    struct mark *all[MOST_MARKS];
};

extern HIDDEN struct open_marks stint_open_marks;

/* The ticks must not be 0. */
static ALWAYS_INLINE void stint_marks_add(uint16_t account, uint64_t ticks)
{
    for (uint32_t i = 0; i < stint_open_marks.count; i++) {
        struct mark *mark = stint_open_marks.all[i];
        if (!mark->ticks[account])
            mark->touched[mark->touched_count++] = account;
        mark->ticks[account] += ticks;
    }
}

static ALWAYS_INLINE void stint_mark_restart(struct mark *mark, uint64_t now)
{
    for (uint32_t i = 0; i < mark->touched_count; i++)
        mark->ticks[mark->touched[i]] = 0;
    mark->began = now;
    mark->is_spoilt = false;
    mark->touched_count = mark->sample_count = mark->earlier_count = 0;
    mark->grain_ns = mark->ns_beyond_grains = mark->earlier_length_ns = 0;
}

static ALWAYS_INLINE uint64_t stint_mark_length_ns(const struct mark *mark, uint64_t now,
                                                   uint64_t tick_scale)
{
    return mark->earlier_length_ns + stint_ticks_to_ns(stint_elapsed(mark->began, now), tick_scale);
}

/* Returns the time of the account at this position among the touched. */
static inline uint64_t stint_mark_gain_ns(const struct mark *mark, uint32_t position,
                                          uint64_t tick_scale)
{
    const bool has_earlier = position < mark->earlier_count;
    return (has_earlier ? mark->earlier_ns[position] : 0) +
           stint_ticks_to_ns(mark->ticks[mark->touched[position]] - has_earlier, tick_scale);
}

void stint_marks_add_sample(struct kept_sample sample);
void stint_mark_open(struct mark *mark);
void stint_mark_close(const struct mark *mark);

/* Between two runs no time counts, and the next run may have another clock. */
void stint_marks_pause(uint64_t now, uint64_t tick_scale);
void stint_marks_resume(uint64_t now);
