/* What the summary and the findings add on MPI. Names come last in the tables, so that a script
 * that looks for a region at the start of a line finds only its row in GPTL's table. */
#include <inttypes.h>
#include <string.h>

#include "io/gptl_text/table.h"
#include "modules/mpi/sizes.h"
#include "profile/notes.h"
#include "profile/shares.h"

static bool calls_mpi(const struct merged_stats *stats)
{
    return stats->ranks && stats->ns[TIME_IN_MPI] && stats->ns[TIME_IN_MPI] < stats->ns[TIME_TOTAL];
}

static const char *busiest_host(const struct profile *profile, const struct merged_stats *stats)
{
    const char *host = stint_notes_host(profile, stats->extreme[BUSIEST].rank);
    return host && *host ? host : "-";
}

static void put_efficiency(FILE *out, const struct profile *profile)
{
    const struct row *end = profile->regions.rows + profile->regions.count;
    size_t width = strlen("host");
    for (const struct row *row = profile->regions.rows; row < end; row++)
        if (calls_mpi(&row->stats))
            stint_widen_column(&width, 0, busiest_host(profile, &row->stats));

    fputs("\nRegions that call MPI. A rank is busy when it is outside MPI; the busiest holds up "
          "the rest.\n"
          "'balance' is mean over maximum busy time, and 'comm_eff' maximum busy time over "
          "'wallmax'.\n\n"
          "  in_MPI  balance comm_eff   busymax   rank ",
          out);
    stint_put_name(out, 0, "host", width);
    fputs("  region\n", out);
    for (const struct row *row = profile->regions.rows; row < end; row++) {
        const struct merged_stats *stats = &row->stats;
        if (!calls_mpi(stats))
            continue;
        fprintf(out, "%7.1f%% %7.1f%% %7.1f%% %9.3f %6u ",
                100 * (double)stats->ns[TIME_IN_MPI] / (double)stats->ns[TIME_TOTAL],
                100 * stint_stats_load_balance(stats),
                100 * stint_stats_communication_efficiency(stats),
                stint_seconds(stats->extreme[BUSIEST].value), stats->extreme[BUSIEST].rank);
        stint_put_name(out, 0, busiest_host(profile, stats), width);
        stint_finish_row(out, profile, row);
    }
}

static void put_bytes(FILE *out, const struct profile *profile)
{
    fputs("\nData moved, over all ranks.\n\n        bytes_sent     bytes_received  call\n", out);
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        if (!stint_sizes_of(row))
            continue;
        fprintf(out, "%18.0Lf %18.0Lf", (long double)row->stats.bytes[SENT],
                (long double)row->stats.bytes[RECEIVED]);
        stint_finish_row(out, profile, row);
    }
}

static void put_sizes(FILE *out, const struct profile *profile)
{
    fputs("\nMessages by size. A class runs from its size to just under twice that.\n\n"
          "  from_bytes         sent     received  call\n",
          out);
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        const struct histogram *sizes = stint_sizes_of(row);
        for (int size_class = 0; sizes && size_class < SIZE_CLASSES; size_class++) {
            const uint64_t sent = sizes->messages[SENT][size_class];
            const uint64_t received = sizes->messages[RECEIVED][size_class];
            if (!sent && !received)
                continue;
            fprintf(out, "%12" PRIu64 " %12" PRIu64 " %12" PRIu64,
                    stint_smallest_of_class(size_class), sent, received);
            stint_finish_row(out, profile, row);
        }
    }
}

static void put_tables(const struct block_context *context)
{
    if (context->profile->total[TOTAL_RANKS_WITH_WRAPPERS]) {
        put_efficiency(context->out, context->profile);
        put_bytes(context->out, context->profile);
        put_sizes(context->out, context->profile);
    }
}

static double mpi_time(const struct profile *profile, const struct row *region)
{
    (void)profile;
    return stint_kind(region->kind)->is_mpi ? (double)region->stats.rank_sum_ns : 0;
}

static void put_mpi_share(const struct block_context *context)
{
    const struct rows *regions = &context->profile->regions;
    const struct row *longest = NULL;
    const double whole_ns = stint_whole_ns(context->profile);
    if (!(whole_ns > 0) || stint_best_rows(context->profile, mpi_time, &longest, 1) == 0)
        return;
    double ns = 0;
    for (const struct row *row = regions->rows; row < regions->rows + regions->count; row++)
        ns += mpi_time(context->profile, row);
    fprintf(context->out, "%sMPI takes %.1f%% of the time", context->prefix, 100 * ns / whole_ns);
    stint_put_row_name(context, ", most in ", longest);
    const bool is_the_end =
        strcmp(stint_profile_text(context->profile, longest->name), "MPI_Finalize") == 0;
    fprintf(context->out, " (%.1f%%)%s.\n", 100 * mpi_time(context->profile, longest) / whole_ns,
            is_the_end && longest->stats.ranks > 1 ? ", waiting for the last rank" : "");
}

const struct block stint_mpi_blocks[] = {
    {AMONG_FINDINGS, 10, put_mpi_share},
    {AFTER_SUMMARY_TABLE, 20, put_tables},
    {0},
};
