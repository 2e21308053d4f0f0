/* Works out the factors of the efficiency tree, for the tree in `gptl report` and for the view
 * `efficiency`. A factor is a member of the enum, an entry of each of the two tables, and a line of
 * factors_of. */
#include "modules/waiting/efficiency.h"

#include <stdlib.h>

#include "modules/openmp/sums.h"
#include "modules/waiting/waiting.h"
#include "profile/shares.h"
#include "report/units.h"

/* The tree shows the factors in this order. */
enum factor {
    PARALLEL,
    LOAD_BALANCE,
    COMMUNICATION,
    SERIALISATION,
    TRANSFER,
    TEAM_SERIALISATION,
    TEAM_BALANCE,
    TEAM_SCHEDULING,
    FACTORS
};

enum { LABEL_COLUMNS = 22 };

static const struct {
    int depth;
    const char *label, *meaning;
} branches[FACTORS] = {
    [PARALLEL] = {0, "Parallel efficiency", "the time that goes into computing"},
    [LOAD_BALANCE] = {1, "Load balance", "falls if some ranks have more work in all"},
    [COMMUNICATION] = {1, "Communication", "falls if even the busiest rank is in MPI"},
    [SERIALISATION] = {2, "Serialisation", "falls if ranks wait for each other in turn"},
    [TRANSFER] = {2, "Transfer", "falls with the time that moving data takes"},
    [TEAM_SERIALISATION] = {1, "OpenMP serialisation",
                            "falls if threads idle outside parallel regions"},
    [TEAM_BALANCE] = {1, "OpenMP load balance", "falls if some threads have more work"},
    [TEAM_SCHEDULING] = {1, "OpenMP scheduling", "falls with the cost of forks and barriers"},
};

static const struct listing_column columns[1 + FACTORS + 1] = {
    {"region", "region", .form = FORM_FUNCTION},
    [1 + PARALLEL] = {"parallel_efficiency", "parallel", .unit = UNIT_SHARE},
    [1 + LOAD_BALANCE] = {"mpi_load_balance", "balance", .unit = UNIT_SHARE},
    [1 + COMMUNICATION] = {"mpi_communication", "communication", .unit = UNIT_SHARE},
    [1 + SERIALISATION] = {"mpi_serialisation", "serialisation", .unit = UNIT_SHARE},
    [1 + TRANSFER] = {"mpi_transfer", "transfer", .unit = UNIT_SHARE},
    [1 + TEAM_SERIALISATION] = {"openmp_serialisation", "OMP serial", .unit = UNIT_SHARE},
    [1 + TEAM_BALANCE] = {"openmp_load_balance", "OMP balance", .unit = UNIT_SHARE},
    [1 + TEAM_SCHEDULING] = {"openmp_scheduling", "OMP scheduling", .unit = UNIT_SHARE},
};

static struct value share_of(double part, double whole)
{
    return stint_real_value(part < whole ? part / whole : 1, true);
}

/* Without any transfer, the region would take `ideal`. The busiest rank's work is a floor to
 * that. */
static void add_mpi_factors(const struct profile *profile, const struct row *region,
                            struct value factors[FACTORS])
{
    const struct merged_stats *stats = &region->stats;
    const double elapsed = (double)stats->extreme[SLOWEST].value;
    const double busiest = (double)stats->extreme[BUSIEST].value;
    const double busy = stint_per_rank(stats, (double)stats->rank_busy_sum_ns);
    factors[PARALLEL] = share_of(busy, elapsed);
    factors[LOAD_BALANCE] = share_of(busy, busiest);
    factors[COMMUNICATION] = share_of(busiest, elapsed);
    if (!stint_run_waiting(profile))
        return;
    const stint_wide in_mpi = stint_excess(stats->rank_sum_ns, stats->rank_busy_sum_ns);
    const double transfer =
        stint_per_rank(stats, (double)stint_excess(in_mpi, stint_row_wait_ns(region)));
    const double ideal = elapsed - transfer > busiest ? elapsed - transfer : busiest;
    factors[SERIALISATION] = share_of(busiest, ideal);
    factors[TRANSFER] = share_of(ideal, elapsed);
}

/* The parallel efficiency counts each rank for as long as the slowest, as MPI's factors do. Without
 * the wrappers, a job's time in MPI would pass for useful. */
static void add_team_factors(const struct profile *profile, const struct merged_stats *stats,
                             struct team_terms terms, struct value factors[FACTORS])
{
    const double with_serial = terms.active + terms.outside_teams;
    const double with_imbalance = with_serial + terms.imbalance;
    const double whole = with_imbalance + terms.scheduling;
    factors[TEAM_SERIALISATION] = share_of(terms.active, with_serial);
    factors[TEAM_BALANCE] = share_of(with_serial, with_imbalance);
    factors[TEAM_SCHEDULING] = share_of(with_imbalance, whole);
    if (profile->total[TOTAL_RANKS_WITH_WRAPPERS] || profile->total[TOTAL_RANKS] == 1)
        factors[PARALLEL] = share_of(terms.useful * (double)stint_stats_mean_ns(stats),
                                     whole * (double)stats->extreme[SLOWEST].value);
}

/* Returns false if no factor is known. */
static bool factors_of(const struct profile *profile, const struct row *region,
                       struct value factors[FACTORS])
{
    const struct kind *kind = stint_kind(region->kind);
    for (int i = 0; i < FACTORS; i++)
        factors[i] = stint_exact_value(0, false);
    if (!region->stats.rank_sum_ns || !kind->has_wall_time || kind->is_mpi)
        return false;
    if (profile->total[TOTAL_RANKS_WITH_WRAPPERS] && profile->total[TOTAL_RANKS] > 1)
        add_mpi_factors(profile, region, factors);
    struct team_terms terms;
    if (stint_team_terms(profile, region, &terms))
        add_team_factors(profile, &region->stats, terms, factors);
    return !factors[PARALLEL].is_missing || !factors[TEAM_BALANCE].is_missing;
}

static int by_time(const void *a, const void *b)
{
    const struct row *first = *(const struct row *const *)a;
    const struct row *second = *(const struct row *const *)b;
    if (first->stats.rank_sum_ns != second->stats.rank_sum_ns)
        return first->stats.rank_sum_ns < second->stats.rank_sum_ns ? 1 : -1;
    return stint_order_of((uintptr_t)first, (uintptr_t)second);
}

static bool list_regions(const struct profile *profile, struct listing_sink *sink)
{
    const uint32_t count = profile->regions.count;
    const double whole_ns = stint_whole_ns(profile);
    const struct row **regions = calloc(count + 1, sizeof(const struct row *));
    if (!regions)
        return false;
    for (uint32_t i = 0; i < count; i++)
        regions[i] = &profile->regions.rows[i];
    qsort(regions, count, sizeof(const struct row *), by_time);
    for (uint32_t i = 0; i < count; i++) {
        struct value factors[FACTORS];
        struct listing_cell cells[1 + FACTORS] = {
            stint_text_cell(stint_profile_text(profile, regions[i]->name))};
        if (!factors_of(profile, regions[i], factors))
            continue;
        for (int k = 0; k < FACTORS; k++)
            cells[1 + k].value = factors[k];
        sink->add_row(sink, cells, share_of((double)regions[i]->stats.rank_sum_ns, whole_ns).real);
    }
    free(regions);
    return true;
}

const struct listing stint_efficiency_listings[] = {
    {"efficiency", columns, list_regions,
     .if_empty =
         "The efficiency needs several ranks with their MPI calls timed, or OpenMP's threads."},
    {0},
};

/* Returns the region that stands for the whole run: the longest at thread 0's top level. */
static const struct row *whole_run(const struct profile *profile)
{
    const struct row *longest = NULL;
    for (const struct row *path = profile->paths.rows;
         path < profile->paths.rows + profile->paths.count; path++)
        if (path->parent == NO_PARENT && path->stats.first_seen.thread == 0 &&
            (!longest || path->stats.rank_sum_ns > longest->stats.rank_sum_ns))
            longest = path;
    return longest ? &profile->regions.rows[longest->region] : NULL;
}

static void put_split(FILE *out, const struct profile *profile, const struct run_waiting *run)
{
    const double ranks = (double)profile->total[TOTAL_RANKS];
    const double wait_ns = (double)run->figures.wait_ns;
    fprintf(out, "The ranks wait a mean of %s for each other",
            stint_duration(wait_ns / ranks).text);
    if (run->figures.wait_error_ns)
        fprintf(out, ", give or take %s",
                stint_duration((double)run->figures.wait_error_ns / ranks).text);
    if (wait_ns > 0)
        fprintf(out, "; %.0f%% of that is unattributed",
                100 * (double)stint_unattributed_ns(run) / wait_ns);
    fputs(".\n", out);
}

void stint_put_efficiency_tree(const struct block_context *context)
{
    const struct row *region = whole_run(context->profile);
    struct value factors[FACTORS];
    if (!region || !factors_of(context->profile, region, factors))
        return;
    fputc('\n', context->out);
    for (int i = 0; i < FACTORS; i++) {
        const int indent = 2 * branches[i].depth;
        if (!factors[i].is_missing)
            fprintf(context->out, "%*s%-*s%4.0f%%  %s\n", indent, "", LABEL_COLUMNS - indent,
                    branches[i].label, 100 * factors[i].real, branches[i].meaning);
    }
    if (stint_run_waiting(context->profile))
        put_split(context->out, context->profile, stint_run_waiting(context->profile));
}
