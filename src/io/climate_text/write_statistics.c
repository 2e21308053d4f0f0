/* The dialect's global statistics file. */
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "io/climate_text/climate.h"
#include "io/gptl_text/table.h"
#include "profile/profile.h"

/* With exponents: the models' tools would take a plain number before a bracket for wallmin. */
static void put_events(FILE *out, const struct profile *profile, const struct row *row)
{
    for (int i = 0; i < (int)profile->metric_count; i++) {
        const struct metric *metric = &profile->metrics[i];
        const struct merged_tally *found = row ? stint_row_tally(profile, row, i) : NULL;
        const struct merged_tally tally = found ? *found : (struct merged_tally){.threads = 0};
        if (metric->role != ROLE_EVENT)
            continue;
        for (int part = 0; part < 3 && !row; part++) {
            fputc(' ', out);
            stint_put_text(out, stint_metric_heading(metric));
            fputs(part == 0   ? "total"
                  : part == 1 ? "max (proc   thrd  )"
                              : "min (proc   thrd  )",
                  out);
        }
        if (row)
            fprintf(out, " %12.6e %9.3e (%6u %6u) %9.3e (%6u %6u)",
                    stint_metric_value(metric, tally.total, tally.denominator),
                    stint_extreme_value(metric, tally.highest), tally.highest.rank,
                    tally.highest.thread, stint_extreme_value(metric, tally.lowest),
                    tally.lowest.rank, tally.lowest.thread);
    }
    fputc('\n', out);
}

static void put_row(FILE *out, const struct merged_stats *stats)
{
    const struct place slowest = stats->extreme[SLOWEST];
    const struct place fastest = stats->extreme[FASTEST_THREAD];
    fprintf(out, "  %c   %8" PRIu64 " %8" PRIu64 " %12.6e   %12.6e %9.3f (%6u %6u) %9.3f (%6u %6u)",
            stats->count[COUNT_OPEN] ? 'y' : '-', stats->ranks, stats->threads,
            (double)stats->count[COUNT_CALLS], stint_seconds(stats->ns[TIME_TOTAL]),
            stint_seconds(slowest.value), slowest.rank, slowest.thread,
            stint_seconds(fastest.value), fastest.rank, fastest.thread);
}

bool stint_write_climate_statistics(FILE *out, const struct profile *profile,
                                    struct climate_style style)
{
    const struct rows *regions = &profile->regions;
    size_t width = strlen("name");
    for (uint32_t i = 0; i < regions->count; i++)
        if (stint_kind(regions->rows[i].kind)->has_wall_time)
            stint_widen_column(&width, style.has_quotes ? 2 : 0,
                               stint_profile_text(profile, regions->rows[i].name));
    fputs(CLIMATE_VERSION_LINE
          "'count' and 'walltotal' are sums over all threads; the extremes are one thread's.\n"
          "A region that is 'on' has a call that has not finished, and is left out.",
          out);
    if (profile->total[TOTAL_MISSING_RANKS])
        fprintf(out, " WARNING: %" PRIu64 " rank(s) could not contribute.",
                profile->total[TOTAL_MISSING_RANKS]);
    fputs("\n\n", out);
    stint_put_name(out, 0, "name", width);
    fputs(" on  processes  threads        count      walltotal   wallmax (proc   thrd  )   wallmin "
          "(proc   thrd  )",
          out);
    put_events(out, profile, NULL);
    for (const struct row *row = regions->rows; row < regions->rows + regions->count; row++) {
        if (!stint_kind(row->kind)->has_wall_time)
            continue;
        stint_put_quoted_name(out, 0, stint_profile_text(profile, row->name), width,
                              style.has_quotes);
        put_row(out, &row->stats);
        put_events(out, profile, row);
    }
    fputc('\n', out);
    return true;
}
