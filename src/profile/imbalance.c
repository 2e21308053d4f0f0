/* This file scores each row by how far its busiest rank exceeds the mean, allowing for the
 * components of a coupled model. */
#include "profile/shares.h"

#include <stdlib.h>

#define LEAST_SHARE_OF_RUN 0.01
#define LEAST_SHARE_OF_MEAN 0.05

/* A component is a set of sibling paths that the same few ranks enter, while other ranks of their
 * parent do not. A profile knows only the lowest of those ranks and their number. */
struct component {
    uint32_t parent, lowest_rank;
    uint64_t ranks;
    double mean_ns;
    double lead_ns; /* How far it exceeds the mean of the parent's ranks. */
};

struct search {
    const struct profile *profile;
    double run_ns, idle_ns; /* Both are means over the ranks. */
    double longest_run_ns;  /* 0 if idle_ns is not known. */
    struct component *components;
    size_t component_count;
    struct imbalance worst;
    double worst_score;
};

/* Time in MPI is where the others wait, so it is left out. */
static struct place busiest_of(const struct profile *profile, const struct merged_stats *stats)
{
    return stats->extreme[profile->total[TOTAL_RANKS_WITH_WRAPPERS] ? BUSIEST : SLOWEST];
}

static double mean_of(const struct profile *profile, const struct merged_stats *stats)
{
    const bool has_wrappers = profile->total[TOTAL_RANKS_WITH_WRAPPERS];
    return stint_per_rank(stats,
                          (double)(has_wrappers ? stats->rank_busy_sum_ns : stats->rank_sum_ns));
}

/* Finds the time by which the mean rank's work falls short of the run. Only the MPI wrappers show
 * it. */
static void find_idle_time(struct search *search)
{
    const struct profile *profile = search->profile;
    const double ranks = (double)profile->total[TOTAL_RANKS];
    double longest = 0;
    double busy = 0;
    double in_mpi = 0;
    if (profile->total[TOTAL_RANKS_WITH_WRAPPERS] < profile->total[TOTAL_RANKS])
        return;
    for (const struct row *path = profile->paths.rows;
         path < profile->paths.rows + profile->paths.count; path++) {
        if (path->parent != NO_PARENT)
            continue;
        in_mpi += (double)path->stats.ns[TIME_IN_MPI] / ranks;
        if (path->stats.first_seen.thread == 0) {
            longest += (double)path->stats.extreme[SLOWEST].value;
            busy += (double)path->stats.rank_sum_ns / ranks;
        }
    }
    search->idle_ns = in_mpi + longest - busy;
    search->longest_run_ns = longest;
}

static uint64_t ranks_of_parent(const struct profile *profile, uint32_t parent)
{
    return parent == NO_PARENT ? profile->total[TOTAL_RANKS]
                               : profile->paths.rows[parent].stats.ranks;
}

/* Returns false unless the path is part of a component. A worker thread's path is not, since it
 * runs beside its rank's main thread. A summary names no rank but the slowest, which tells the
 * ranks apart only if there is just one. */
static bool component_of(const struct profile *profile, const struct row *path,
                         struct component *component)
{
    const struct merged_stats *stats = &path->stats;
    const struct place first =
        stint_has_shape(profile, "summary") ? stats->extreme[SLOWEST] : stats->first_seen;
    *component =
        (struct component){path->parent, first.rank, stats->ranks, mean_of(profile, stats), 0};
    return stats->ranks && stats->ranks < ranks_of_parent(profile, path->parent) &&
           stats->first_seen.thread == 0;
}

static int by_ranks(const void *a, const void *b)
{
    const struct component *first = a;
    const struct component *second = b;
    if (first->parent != second->parent)
        return stint_order_of(first->parent, second->parent);
    if (first->lowest_rank != second->lowest_rank)
        return stint_order_of(first->lowest_rank, second->lowest_rank);
    return stint_order_of(second->ranks, first->ranks);
}

/* A component's ranks also work in the wider ones that hold them. Where there are too few ranks for
 * all components to lie apart, each is taken to have a block of consecutive ranks. */
static void find_leads(struct component *first, const struct component *end, uint64_t ranks)
{
    double pooled_ns = 0;
    uint64_t places = 0;
    uint64_t widest = 0;
    for (const struct component *one = first; one < end; one++) {
        pooled_ns += one->mean_ns * (double)one->ranks / (double)ranks;
        places += one->ranks;
        widest = stint_max(widest, one->ranks);
    }
    const uint64_t reach = places > ranks ? widest : 1;
    for (struct component *one = first; one < end; one++) {
        double work_ns = one->mean_ns;
        for (size_t i = (size_t)(one - first);
             i-- > 0 && first[i].lowest_rank + reach > one->lowest_rank;)
            if (first[i].ranks > one->ranks &&
                first[i].lowest_rank + first[i].ranks > one->lowest_rank)
                work_ns += first[i].mean_ns;
        const double if_alone = one->mean_ns * (1 - (double)one->ranks / (double)ranks);
        const double lead = work_ns - pooled_ns < if_alone ? work_ns - pooled_ns : if_alone;
        one->lead_ns = lead > LEAST_SHARE_OF_MEAN * pooled_ns ? lead : 0;
    }
}

static void find_components(struct search *search)
{
    const struct profile *profile = search->profile;
    struct component *all = search->components;
    size_t paths = 0;
    size_t count = 0;
    for (uint32_t i = 0; i < profile->paths.count; i++)
        paths += component_of(profile, &profile->paths.rows[i], &all[paths]);
    qsort(all, paths, sizeof *all, by_ranks);
    for (size_t i = 0; i < paths; i++) {
        if (count && by_ranks(&all[count - 1], &all[i]) == 0)
            all[count - 1].mean_ns += all[i].mean_ns;
        else
            all[count++] = all[i];
    }
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && all[end].parent == all[first].parent)
            end++;
        find_leads(all + first, all + end, ranks_of_parent(profile, all[first].parent));
    }
    search->component_count = count;
}

/* Returns the share of a path's time by which its ranks lead those that do not enter it. */
static double own_lead_share(const struct search *search, const struct row *path)
{
    struct component key;
    const struct component *component =
        component_of(search->profile, path, &key)
            ? bsearch(&key, search->components, search->component_count, sizeof key, by_ranks)
            : NULL;
    if (stint_has_shape(search->profile, "summary") && path->stats.ranks > 1)
        return 0;
    return component && component->lead_ns > 0 ? component->lead_ns / component->mean_ns : 0;
}

/* The score is weighted by the share of self time, so that a parent does not take its child's
 * blame. */
static void consider(struct search *search, const struct row *row, const struct row *region,
                     double lead_share)
{
    const struct merged_stats *stats = &row->stats;
    const struct place busiest = busiest_of(search->profile, stats);
    const double mean_ns = mean_of(search->profile, stats) * (1 - lead_share);
    const double excess = (double)busiest.value - mean_ns;
    const stint_wide busy = stats->ns[TIME_TOTAL] - stats->ns[TIME_IN_MPI];
    if (!stats->ranks || !busy || excess < LEAST_SHARE_OF_RUN * search->run_ns ||
        excess < LEAST_SHARE_OF_MEAN * mean_ns)
        return;
    const bool is_among_all = lead_share > 0 || stats->ranks == search->profile->total[TOTAL_RANKS];
    const double ranks =
        (double)(is_among_all ? search->profile->total[TOTAL_RANKS] : stats->ranks);
    /* If hardly anyone waits, the other ranks have other work. A time that is longer than the run
     * was given by the program, and cannot be checked so. */
    if ((double)busiest.value <= search->longest_run_ns &&
        2 * search->idle_ns * (double)search->profile->total[TOTAL_RANKS] < excess * ranks)
        return;
    const double score = excess * (1 + (double)stats->ns[TIME_SELF] / (double)busy);
    if (score > search->worst_score) {
        search->worst = (struct imbalance){row, region, busiest, excess, is_among_all};
        search->worst_score = score;
    }
}

/* A region is judged as a whole unless components call it, each for work of its own. */
static void consider_all(struct search *search, double *lead_shares, bool *is_split)
{
    const struct profile *profile = search->profile;
    const struct row *paths = profile->paths.rows;
    const struct row *regions = profile->regions.rows;
    for (uint32_t i = 0; i < profile->paths.count; i++) {
        const struct merged_stats *stats = &paths[i].stats;
        const double above = paths[i].parent == NO_PARENT ? 0 : lead_shares[paths[i].parent];
        lead_shares[i] = 1 - (1 - above) * (1 - own_lead_share(search, &paths[i]));
        is_split[paths[i].region] |= stats->ranks && stats->ranks < profile->total[TOTAL_RANKS];
    }
    for (uint32_t i = 0; i < profile->regions.count; i++)
        if (!is_split[i])
            consider(search, &regions[i], &regions[i], 0);
    for (uint32_t i = 0; i < profile->paths.count; i++)
        if (is_split[paths[i].region])
            consider(search, &paths[i], &regions[paths[i].region], lead_shares[i]);
}

bool stint_find_imbalance(const struct profile *profile, struct imbalance *worst)
{
    *worst = (struct imbalance){0};
    if (profile->total[TOTAL_RANKS] < 2)
        return true;
    struct search search = {profile, stint_whole_ns(profile) / (double)profile->total[TOTAL_RANKS],
                            .components =
                                calloc(profile->paths.count + 1, sizeof(struct component))};
    double *lead_shares = calloc(profile->paths.count + 1, sizeof *lead_shares);
    bool *is_split = calloc(profile->regions.count + 1, sizeof *is_split);
    const bool ok = search.components && lead_shares && is_split;
    if (ok) {
        find_idle_time(&search);
        find_components(&search);
        consider_all(&search, lead_shares, is_split);
        *worst = search.worst;
    }
    free(search.components);
    free(lead_shares);
    free(is_split);
    return ok;
}
