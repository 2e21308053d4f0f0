#include "modules/events/event_tables.h"

#include <inttypes.h>

#include "io/gptl_text/table.h"
#include "profile/tallies.h"
#include "report/metric_cells.h"

void stint_put_event_legend(FILE *out)
{
    fputs("Counts include the children's, unless they are headed 'self:'. A '-' was not measured.\n"
          "A count whose heading begins with '~' was multiplexed, and is an estimate.\n",
          out);
}

static void put_extreme(FILE *out, const struct metric *metric, const struct place *place,
                        bool with_thread)
{
    if (!place) {
        stint_put_missing_metric(out, metric);
        fputs(with_thread ? " (     -     -)" : " (     -)", out);
        return;
    }
    stint_put_metric(out, metric, stint_extreme_value(metric, *place));
    stint_put_location(out, place->rank, place->thread, with_thread);
}

void stint_put_event_extremes(FILE *out, const struct profile *profile, const struct row *row,
                              bool with_thread)
{
    for (int i = 0; i < 2 * (int)profile->metric_count; i++) {
        if (profile->metrics[i / 2].role != ROLE_EVENT)
            continue;
        const struct metric metric =
            stint_metric_headed(&profile->metrics[i / 2], "", i % 2 ? "min" : "max");
        const struct tally *tally = row ? stint_row_tally(profile, row, i / 2) : NULL;
        if (row) {
            put_extreme(out, &metric,
                        !tally  ? NULL
                        : i % 2 ? &tally->lowest
                                : &tally->highest,
                        with_thread);
        } else {
            stint_put_metric_heading(out, &metric);
            fputs(with_thread ? " (rank  thread)" : " (rank  )", out);
        }
    }
}

static void put_sums(FILE *out, const struct profile *profile, int column)
{
    const struct metric *metric = &profile->metrics[column];
    const struct metric self = stint_metric_headed(metric, "self:", "");
    fputs("\n  threads", out);
    stint_put_metric_heading(out, metric);
    if (metric->has_self)
        stint_put_metric_heading(out, &self);
    fputs("  region\n", out);
    for (const struct row *row = profile->regions.rows;
         row < profile->regions.rows + profile->regions.count; row++) {
        const struct tally *tally = stint_row_tally(profile, row, column);
        if (!tally)
            continue;
        fprintf(out, "%9" PRIu64, tally->threads);
        stint_put_metric(out, metric, stint_metric_value(metric, tally->total, tally->denominator));
        if (metric->has_self)
            stint_put_metric(out, &self, stint_metric_value(metric, tally->self, 0));
        stint_put_name(out, 2, stint_profile_text(profile, row->name), 0);
        fputc('\n', out);
    }
}

void stint_put_event_table(FILE *out, const struct profile *profile)
{
    bool has_heading = false;
    for (int i = 0; i < (int)profile->metric_count; i++) {
        if (profile->metrics[i].role != ROLE_EVENT)
            continue;
        if (!has_heading) {
            fputs("\nEvents, added up over the threads that measured them. A ratio is that of the "
                  "sums.\n",
                  out);
            stint_put_event_legend(out);
        }
        has_heading = true;
        put_sums(out, profile, i);
    }
}
