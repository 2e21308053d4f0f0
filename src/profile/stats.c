/* This file merges figures over threads and ranks, and derives means, deviations and efficiencies
 * from them. */
#include "profile/stats.h"

#include <string.h>

struct merged_stats stint_stats_of_thread(const struct thread_figures *figures,
                                          struct place first_seen)
{
    struct merged_stats stats = {.shortest_ns = figures->shortest_ns,
                                 .longest_ns = figures->longest_ns,
                                 .first_seen = first_seen};
    memcpy(stats.count, figures->count, sizeof stats.count);
    for (int i = 0; i < TIME_KINDS; i++)
        stats.ns[i] = figures->ns[i];
    for (int i = 0; i < DIRECTIONS; i++)
        stats.bytes[i] = figures->bytes[i];
    /* After a reset a thread still knows regions that it has not entered since. */
    if (figures->count[COUNT_CALLS] || figures->count[COUNT_OPEN] || figures->ns[TIME_TOTAL]) {
        stats.threads = 1;
        stats.extreme[SLOWEST] = stats.extreme[FASTEST_THREAD] =
            (struct place){figures->ns[TIME_TOTAL], first_seen.rank, first_seen.thread};
        stats.extreme[BUSIEST] = stats.extreme[SLOWEST];
        stats.extreme[BUSIEST].value -= figures->ns[TIME_IN_MPI];
    }
    return stats;
}

void stint_stats_close_rank(struct merged_stats *stats)
{
    if (stats->threads == 0)
        return;
    stats->ranks = stats->rank_bins[0] = 1;
    stats->extreme[FASTEST_RANK] = stats->extreme[SLOWEST];
    stats->rank_sum_ns = stats->extreme[SLOWEST].value;
    stats->rank_busy_sum_ns = stats->extreme[BUSIEST].value;
    stats->rank_squares = stats->rank_sum_ns * stats->rank_sum_ns;
}

static int compare_location(struct place a, struct place b)
{
    return a.rank != b.rank ? stint_order_of(a.rank, b.rank) : stint_order_of(a.thread, b.thread);
}

int stint_stats_compare_order(const struct merged_stats *a, const struct merged_stats *b)
{
    const int location = compare_location(a->first_seen, b->first_seen);
    return location ? location : stint_order_of(a->first_seen.value, b->first_seen.value);
}

/* `sign` is 1 for a maximum, and -1 for a minimum. */
static bool beats(struct place theirs, struct place ours, int sign)
{
    const int lead = stint_order_of(theirs.value, ours.value) * sign;
    return lead > 0 || (lead == 0 && compare_location(theirs, ours) < 0);
}

static void merge_extreme(struct merged_stats *into, const struct merged_stats *from,
                          enum extreme kind)
{
    const bool is_of_ranks = kind == FASTEST_RANK;
    if ((is_of_ranks ? from->ranks : from->threads) == 0)
        return;
    if ((is_of_ranks ? into->ranks : into->threads) == 0 ||
        beats(from->extreme[kind], into->extreme[kind],
              kind == SLOWEST || kind == BUSIEST ? 1 : -1))
        into->extreme[kind] = from->extreme[kind];
}

void stint_tally_merge(struct merged_tally *into, const struct merged_tally *from)
{
    if (from->threads == 0)
        return;
    if (into->threads == 0 || beats(from->highest, into->highest, 1))
        into->highest = from->highest;
    if (into->threads == 0 || beats(from->lowest, into->lowest, -1))
        into->lowest = from->lowest;
    into->total += from->total;
    into->self += from->self;
    into->threads += from->threads;
}

static unsigned bin_bits(uint64_t least, uint64_t most)
{
    unsigned bits = 0;
    while (most > least && (most >> bits) - (least >> bits) >= RANK_BINS)
        bits++;
    return bits;
}

unsigned stint_stats_bin_bits(const struct merged_stats *stats)
{
    return bin_bits(stats->extreme[FASTEST_RANK].value, stats->extreme[SLOWEST].value);
}

static void pour_bins(uint32_t *bins, uint64_t least, unsigned bits,
                      const struct merged_stats *from)
{
    const unsigned own_bits = stint_stats_bin_bits(from);
    const uint64_t first = from->extreme[FASTEST_RANK].value >> own_bits;
    for (uint64_t i = 0; i < RANK_BINS; i++)
        if (from->rank_bins[i])
            bins[stint_min(((first + i) << own_bits >> bits) - (least >> bits), RANK_BINS - 1)] +=
                from->rank_bins[i];
}

static void merge_bins(struct merged_stats *into, const struct merged_stats *from)
{
    uint32_t bins[RANK_BINS] = {0};
    const struct merged_stats *ours = into->ranks ? into : from;
    const uint64_t least =
        stint_min(ours->extreme[FASTEST_RANK].value, from->extreme[FASTEST_RANK].value);
    const unsigned bits =
        bin_bits(least, stint_max(ours->extreme[SLOWEST].value, from->extreme[SLOWEST].value));
    if (into->ranks)
        pour_bins(bins, least, bits, into);
    pour_bins(bins, least, bits, from);
    memcpy(into->rank_bins, bins, sizeof bins);
}

void stint_stats_merge(struct merged_stats *into, const struct merged_stats *from)
{
    if (from->ranks)
        merge_bins(into, from);
    for (int kind = 0; kind < EXTREME_KINDS; kind++)
        merge_extreme(into, from, (enum extreme)kind);
    for (int i = 0; i < COUNT_KINDS; i++)
        into->count[i] = stint_saturating_sum(into->count[i], from->count[i]);
    for (int i = 0; i < TIME_KINDS; i++)
        into->ns[i] += from->ns[i];
    for (int i = 0; i < DIRECTIONS; i++)
        into->bytes[i] += from->bytes[i];
    into->rank_sum_ns += from->rank_sum_ns;
    into->rank_busy_sum_ns += from->rank_busy_sum_ns;
    into->rank_squares += from->rank_squares;
    into->shortest_ns = stint_min(into->shortest_ns, from->shortest_ns);
    into->longest_ns = stint_max(into->longest_ns, from->longest_ns);
    into->threads += from->threads;
    into->ranks += from->ranks;
    if (stint_stats_compare_order(from, into) < 0)
        into->first_seen = from->first_seen;
}

uint64_t stint_stats_mean_ns(const struct merged_stats *stats)
{
    return stats->ranks ? (uint64_t)((stats->rank_sum_ns + stats->ranks / 2) / stats->ranks) : 0;
}

uint64_t stint_square_root(stint_wide square)
{
    uint64_t root = 0;
    for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1)
        if ((stint_wide)(root | bit) * (root | bit) <= square)
            root |= bit;
    return root;
}

uint64_t stint_error_ns(const uint64_t count[COUNT_KINDS])
{
    return stint_square_root((stint_wide)count[COUNT_VARIANCE_US2] * 1000000);
}

uint64_t stint_stats_deviation_ns(const struct merged_stats *stats)
{
    if (stats->ranks < 2)
        return 0;
    /* These are the squares about a whole-number mean. The terms may wrap around, but their sum
     * does not. */
    const stint_wide mean = stats->rank_sum_ns / stats->ranks;
    const stint_wide remainder = stats->rank_sum_ns % stats->ranks;
    const stint_wide squares = stats->rank_squares - 2 * mean * stats->rank_sum_ns +
                               stats->ranks * mean * mean - remainder * remainder / stats->ranks;
    return stint_square_root(squares / (stats->ranks - 1));
}

double stint_stats_load_balance(const struct merged_stats *stats)
{
    const stint_wide if_all_were_busiest = (stint_wide)stats->extreme[BUSIEST].value * stats->ranks;
    return if_all_were_busiest ? (double)stats->rank_busy_sum_ns / (double)if_all_were_busiest : 1;
}

double stint_stats_communication_efficiency(const struct merged_stats *stats)
{
    const uint64_t slowest = stats->extreme[SLOWEST].value;
    return slowest ? (double)stats->extreme[BUSIEST].value / (double)slowest : 1;
}
