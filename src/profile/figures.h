/* These are one thread's figures for a call path or a region: its counts, times and amounts of
 * metrics. */
#pragma once

#include "format/metrics.h"

/* Every count and time in these two lists is summed, packed and written without further code. */
enum count {
    COUNT_CALLS,
    COUNT_RECURSIVE_CALLS,
    COUNT_OPEN, /* Threads on which it was open. */
    COUNT_OVERLAPS,
    COUNT_MISSED_STOPS,
    COUNT_UNSETTLED,     /* Threads that never held still long enough to be read cleanly. */
    COUNT_UNTIMED_CALLS, /* A function's calls whose time is estimated. */
    COUNT_FOLDED_CALLS,  /* A function's calls whose time is left to their callers. */
    COUNT_VARIANCE_US2,  /* The variance of the estimated time, in square microseconds. */
    COUNT_KINDS
};

enum time {
    TIME_TOTAL,
    TIME_SELF,
    TIME_IN_MPI,
    TIME_CPU_USER,
    TIME_CPU_SYSTEM,
    TIME_RAW,      /* What the clock read, with no estimate added and no hooks taken out. */
    TIME_IN_HOOKS, /* The cost of the hooks, which was taken out of the total. */
    /* The part of the self time during which other threads were in the children. */
    TIME_COVERED,
    TIME_KINDS
};

enum direction { SENT, RECEIVED, DIRECTIONS };

/* Class 0 holds empty messages, and class n those from 2^(n-1) bytes; the last has no upper end. */
enum { SIZE_CLASSES = 34 };

struct thread_figures {
    uint64_t count[COUNT_KINDS];
    uint64_t ns[TIME_KINDS];
    uint64_t bytes[DIRECTIONS];
    uint64_t shortest_ns, longest_ns; /* The extremes among finished outermost calls. */
};

/* A histogram counts the messages in each class of size. */
struct histogram {
    uint64_t messages[DIRECTIONS][SIZE_CLASSES];
};

#define NO_FIGURES ((struct thread_figures){.shortest_ns = NEVER_TIMED})

static inline uint64_t stint_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t stint_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

/* The library does without libm, and so without fmin and fmax. */
static inline double stint_lesser(double a, double b)
{
    return a < b ? a : b;
}

static inline double stint_greater(double a, double b)
{
    return a > b ? a : b;
}

/* Returns -1, 0 or 1, as qsort wants it. */
static inline int stint_order_of(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

static inline double stint_seconds(stint_wide ns)
{
    return (double)ns / 1e9;
}

static inline void stint_figures_add(struct thread_figures *sum, const struct thread_figures *more)
{
    for (int i = 0; i < COUNT_KINDS; i++)
        sum->count[i] = stint_saturating_sum(sum->count[i], more->count[i]);
    for (int i = 0; i < TIME_KINDS; i++)
        sum->ns[i] = stint_saturating_sum(sum->ns[i], more->ns[i]);
    for (int i = 0; i < DIRECTIONS; i++)
        sum->bytes[i] = stint_saturating_sum(sum->bytes[i], more->bytes[i]);
    sum->shortest_ns = stint_min(sum->shortest_ns, more->shortest_ns);
    sum->longest_ns = stint_max(sum->longest_ns, more->longest_ns);
}

/* Returns whether the starts and stops behind these counts failed to pair up in order. */
static inline bool stint_is_irregular(const struct kind *kind, const uint64_t count[COUNT_KINDS])
{
    /* Every report finds some functions running, so that is no fault. */
    return (count[COUNT_OPEN] && !kind->is_function) || count[COUNT_OVERLAPS] ||
           count[COUNT_MISSED_STOPS] || count[COUNT_UNSETTLED];
}

static inline uint64_t stint_timed_calls(const uint64_t count[COUNT_KINDS])
{
    return stint_elapsed(count[COUNT_RECURSIVE_CALLS] + count[COUNT_UNTIMED_CALLS] +
                             count[COUNT_FOLDED_CALLS],
                         count[COUNT_CALLS]);
}

/* An amount is one thread's value of a metric. A ratio is kept as its two terms, so that sums of
 * amounts give the ratio of sums. */
struct thread_amount {
    union {
        uint64_t total, numerator;
    };
    union {
        uint64_t self, denominator;
    };
};

/* A row's amounts go by metric number, up to the highest that was measured. They come from malloc,
 * and null stands for none. */
struct thread_amounts {
    uint64_t measured; /* A bit for each metric that was measured. */
    struct thread_amount of[];
};

/* Returns null if the metric was not measured. */
static inline const struct thread_amount *stint_amount(const struct thread_amounts *amounts,
                                                       unsigned metric)
{
    return amounts && amounts->measured & stint_metric_bit(metric) ? &amounts->of[metric] : NULL;
}

/* These return false when memory has run out. */
bool stint_amount_add(struct thread_amounts **sum, unsigned metric, struct thread_amount more);
bool stint_amounts_add(struct thread_amounts **sum, const struct thread_amounts *more);

/* Takes out of a sum the totals of a part that was counted twice. Ratios are left as they are. */
void stint_amounts_take_totals(struct thread_amounts *sum, const struct thread_amounts *part,
                               const struct metric *metrics);

/* Combines the descriptions that two runs or ranks have of one metric. */
static inline void stint_metric_join(struct metric *into, const struct metric *from)
{
    into->is_estimate |= from->is_estimate;
    into->role = into->role > from->role ? into->role : from->role;
}

/* Returns the value in the metric's own unit. A ratio whose denominator is 0 is 0, as in GPTL. */
double stint_metric_value(const struct metric *metric, stint_wide total, stint_wide denominator);
