/* What the text reports add when events were counted. */
#include <inttypes.h>

#include "io/gptl_text/table.h"

static void put_legend(FILE *out)
{
    fputs("Counts include the children's, unless they are headed 'self:'. A '-' was not measured.\n"
          "A count whose heading begins with '~' was multiplexed, and is an estimate.\n",
          out);
}

static void put_process_legend(const struct block_context *context)
{
    if (context->process->snapshot.metrics_in_use >> FIXED_METRICS)
        put_legend(context->out);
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
        const struct merged_tally *tally = stint_row_tally(profile, row, column);
        if (!tally)
            continue;
        fprintf(out, "%9" PRIu64, tally->threads);
        stint_put_metric(out, metric, stint_metric_value(metric, tally->total, tally->denominator));
        if (metric->has_self)
            stint_put_metric(out, &self, stint_metric_value(metric, tally->self, 0));
        stint_finish_row(out, profile, row);
    }
}

static void put_tables(const struct block_context *context)
{
    FILE *out = context->out;
    const struct profile *profile = context->profile;
    bool has_heading = false;
    for (int i = 0; i < (int)profile->metric_count; i++) {
        if (profile->metrics[i].role != ROLE_EVENT)
            continue;
        if (!has_heading) {
            fputs("\nEvents, added up over the threads that measured them. A ratio is that of the "
                  "sums.\n",
                  out);
            put_legend(out);
        }
        has_heading = true;
        put_sums(out, profile, i);
    }
}

const struct block stint_events_blocks[] = {
    {AFTER_PROCESS_LEGEND, 20, put_process_legend},
    {AFTER_SUMMARY_TABLE, 10, put_tables},
    {0},
};
