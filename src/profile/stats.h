/* These are the figures over any set of threads and ranks. Merging them is exact, associative and
 * commutative. */
#pragma once

#include "profile/figures.h"

/* A place is a value, and where it was measured. Ties go to the lowest rank, then the lowest
 * thread. */
struct place {
    uint64_t value;
    uint32_t rank, thread;
};

/* These are the extremes of the threads' totals. A rank's total is that of its slowest thread. */
enum extreme {
    SLOWEST,
    FASTEST_RANK,
    FASTEST_THREAD,
    BUSIEST, /* The most time outside MPI. */
    EXTREME_KINDS
};

/* Ranks' totals fall in bins whose width is a power of two, the least that spans them. Bins start
 * at multiples of their width, so wider ones are sums of narrower ones, and merging is exact. */
enum { RANK_BINS = 16 };

struct merged_stats {
    stint_wide ns[TIME_KINDS];
    stint_wide bytes[DIRECTIONS];
    stint_wide rank_sum_ns;
    stint_wide rank_busy_sum_ns;
    stint_wide rank_squares; /* Modulo 2^128, which loses nothing of the variance. */
    uint64_t count[COUNT_KINDS];
    uint64_t shortest_ns, longest_ns;
    uint64_t threads, ranks; /* Those that entered the row. With none, the extremes mean nothing. */
    struct place extreme[EXTREME_KINDS];
    struct place first_seen; /* The value is a position in that thread's order of first start. */
    uint32_t rank_bins[RANK_BINS];
};

/* A tally sums up a metric over the threads that measured it (struct thread_amount). */
struct merged_tally {
    union {
        stint_wide total, numerator;
    };
    union {
        stint_wide self, denominator;
    };
    uint64_t threads;             /* With none it is missing, not zero. */
    struct place highest, lowest; /* For a ratio, the values are a double's bits. */
};

void stint_tally_merge(struct merged_tally *into, const struct merged_tally *from);

struct merged_stats stint_stats_of_thread(const struct thread_figures *figures,
                                          struct place first_seen);
/* Once all threads of a rank are merged, makes them count as one rank. */
void stint_stats_close_rank(struct merged_stats *stats);
void stint_stats_merge(struct merged_stats *into, const struct merged_stats *from);
/* The width of the bins is 2 to this power, and the first holds the fastest rank. */
unsigned stint_stats_bin_bits(const struct merged_stats *stats);
/* The result is negative if `a` was seen first. */
int stint_stats_compare_order(const struct merged_stats *a, const struct merged_stats *b);

/* This rounds down. It works in integers, so that the library needs no libm. */
uint64_t stint_square_root(stint_wide square);
/* Returns the standard error of an estimated time. */
uint64_t stint_error_ns(const uint64_t count[COUNT_KINDS]);

/* These are taken over the ranks that entered the row. The deviation is that of a sample, as in
 * GPTL. */
uint64_t stint_stats_mean_ns(const struct merged_stats *stats);
uint64_t stint_stats_deviation_ns(const struct merged_stats *stats);

/* The load balance is the mean time outside MPI over its maximum. The communication efficiency is
 * that maximum over the slowest rank's whole time. Their product is the parallel efficiency. Each
 * is 1 where its divisor is 0. */
double stint_stats_load_balance(const struct merged_stats *stats);
double stint_stats_communication_efficiency(const struct merged_stats *stats);
