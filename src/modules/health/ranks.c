/* This file merges the health of ranks, and chooses those that a profile lists. A rank that is
 * among the first of all is among the first of any part, so the order of merging does not matter.
 */
#include "modules/health/ranks.h"

#include <stdlib.h>

struct health *stint_health_new(uint32_t listed_count)
{
    struct health *health = calloc(1, sizeof *health + listed_count * sizeof *health->listed);
    if (health)
        health->listed_count = listed_count;
    return health;
}

struct health *stint_health_of_record(const struct health_record *record)
{
    struct health *health = stint_health_new(1);
    if (!health)
        return NULL;
    health->rank_count = 1;
    health->steps = record->steps;
    health->listed[0] = record->rank;
    for (int i = 0; i < SUMMED_FIGURES; i++)
        health->sums[i] = stint_figure_of(&record->rank, (enum health_figure)i);
    return health;
}

void stint_health_set_waiting(struct profile *profile, uint64_t ns)
{
    struct health *health = stint_section_data(profile->sections, HEALTH_SECTION);
    if (health && health->rank_count == 1)
        health->sums[HEALTH_WAIT] = health->listed->of[HEALTH_WAIT] = ns;
}

double stint_rank_score(const struct rank_health *rank, enum rank_order order)
{
    const double limit = (double)stint_figure_of(rank, HEALTH_MEMORY_LIMIT);
    switch (order) {
    case BY_WORK:
        return (double)stint_elapsed(stint_figure_of(rank, HEALTH_MPI),
                                     stint_figure_of(rank, HEALTH_WALL));
    case BY_STARVATION:
        return (double)stint_figure_of(rank, HEALTH_STARVED);
    case BY_FILES:
        return (double)stint_figure_of(rank, HEALTH_FILES);
    case BY_PAGING:
        return (double)stint_figure_of(rank, HEALTH_PAGING) +
               (double)stint_figure_of(rank, HEALTH_FAULTING);
    case BY_PEAK:
        return (double)stint_figure_of(rank, HEALTH_PEAK);
    case BY_NEARNESS_TO_LIMIT:
        return limit > 0 ? (double)stint_figure_of(rank, HEALTH_MEMORY_USED) / limit : 0;
    case BY_BYTES:
        return (double)stint_figure_of(rank, HEALTH_READ) +
               (double)stint_figure_of(rank, HEALTH_WRITTEN);
    default:
        return (double)stint_figure_of(rank, HEALTH_WAIT);
    }
}

const struct rank_health *stint_first_rank(const struct health *health, enum rank_order order)
{
    const struct rank_health *first = health->listed;
    for (uint32_t i = 1; i < health->listed_count; i++)
        if (stint_rank_score(&health->listed[i], order) > stint_rank_score(first, order))
            first = &health->listed[i];
    return first;
}

/* Two lists have at most twice the ranks that one may keep beyond ALL_RANKS_BELOW. */
enum { MOST_CANDIDATES = 2 * (MOST_LISTED_RANKS - ALL_RANKS_BELOW) };

struct candidates {
    struct rank_health *all;
    uint32_t count;
    bool is_kept[MOST_CANDIDATES];
};

/* Keeps the first few in an order. With `by_host`, each rules out the others of its host. */
static void keep_first(struct candidates *candidates, enum rank_order order, bool by_host)
{
    const struct rank_health *all = candidates->all;
    double scores[MOST_CANDIDATES];
    for (uint32_t i = 0; i < candidates->count; i++)
        scores[i] = stint_rank_score(&all[i], order);
    for (int kept = 0; kept < (by_host ? KEPT_HOSTS : KEPT_IN_EACH_ORDER); kept++) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < candidates->count; i++)
            best = scores[i] > scores[best] ? i : best;
        if (candidates->count == 0 || scores[best] <= 0)
            return;
        candidates->is_kept[best] = true;
        scores[best] = 0;
        for (uint32_t i = 0; by_host && i < candidates->count; i++)
            if (strcmp(all[i].text[HEALTH_HOST], all[best].text[HEALTH_HOST]) == 0)
                scores[i] = 0;
    }
}

/* The lowest of the candidates stays if nothing else does, so that a list is never empty. */
static void drop_ordinary_ranks(struct health *health)
{
    uint32_t kept = 0;
    while (kept < health->listed_count && health->listed[kept].rank < ALL_RANKS_BELOW)
        kept++;
    struct candidates candidates = {
        .all = health->listed + kept,
        .count = (uint32_t)stint_min(health->listed_count - kept, MOST_CANDIDATES)};
    for (int order = 0; order < RANK_ORDERS; order++)
        keep_first(&candidates, (enum rank_order)order, false);
    keep_first(&candidates, BY_WORK, true);
    for (uint32_t i = 0; i < candidates.count; i++)
        if (candidates.is_kept[i])
            memmove(&health->listed[kept++], &candidates.all[i], sizeof *health->listed);
    health->listed_count = kept ? kept : 1;
}

/* Where two processes have one rank, such as a program and its child, the longer lived stands. */
static void list_both(struct health *sum, const struct health *first, const struct health *second)
{
    const struct rank_health *a = first->listed;
    const struct rank_health *b = second->listed;
    const struct rank_health *a_end = a + first->listed_count;
    const struct rank_health *b_end = b + second->listed_count;
    for (sum->listed_count = 0; a < a_end || b < b_end; sum->listed_count++) {
        const bool takes_a = b == b_end || (a < a_end && a->rank <= b->rank);
        const bool takes_b = a == a_end || (b < b_end && b->rank <= a->rank);
        const bool is_a = takes_a && (!takes_b || a->of[HEALTH_WALL] >= b->of[HEALTH_WALL]);
        sum->listed[sum->listed_count] = is_a ? *a : *b;
        a += takes_a;
        b += takes_b;
    }
}

struct health *stint_health_merged(const struct health *first, const struct health *second)
{
    static const struct health none;
    first = first ? first : &none;
    struct health *sum = stint_health_new(first->listed_count + second->listed_count);
    if (!sum)
        return NULL;
    sum->rank_count = stint_saturating_sum(first->rank_count, second->rank_count);
    for (int i = 0; i < SUMMED_FIGURES; i++)
        sum->sums[i] = stint_saturating_sum(first->sums[i], second->sums[i]);
    sum->steps = first->steps;
    stint_health_steps_merge(&sum->steps, &second->steps);
    list_both(sum, first, second);
    drop_ordinary_ranks(sum);
    return sum;
}
