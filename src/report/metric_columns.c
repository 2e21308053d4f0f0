#include "report/metric_columns.h"

#include "report/metric_cells.h"

static void put_cell(FILE *out, const struct metric *metric, bool is_heading, bool is_measured,
                     uint64_t total, uint64_t denominator)
{
    if (is_heading)
        stint_put_metric_heading(out, metric);
    else if (is_measured)
        stint_put_metric(out, metric, stint_metric_value(metric, total, denominator));
    else
        stint_put_missing_metric(out, metric);
}

static const struct metric *shown(const struct snapshot *snapshot, unsigned number)
{
    return stint_uses_metric(snapshot, number) && snapshot->metrics[number].role != ROLE_TERM
               ? &snapshot->metrics[number]
               : NULL;
}

void stint_put_metric_columns(FILE *out, const struct process_report *report,
                              const struct figures *figures, const struct amounts *amounts)
{
    static const struct metric rate = {.heading = "e6_/_sec", .form = METRIC_RATIO, .scale = 1000};
    const bool has_rates =
        stint_setting_in(&report->options, "GPTL_PERSEC") && report->options.value[OPTION_WALL];
    const struct snapshot *snapshot = &report->snapshot;
    for (unsigned i = 0; snapshot->metrics && i < 2 * MAX_METRICS; i++) {
        const struct metric *metric = shown(snapshot, i % MAX_METRICS);
        const struct amount *measured = stint_amount(amounts, i % MAX_METRICS);
        const struct amount amount = measured ? *measured : (struct amount){.total = 0};
        if (metric && i < MAX_METRICS) {
            put_cell(out, metric, !figures, measured, amount.total, amount.denominator);
            if (has_rates && metric->role == ROLE_EVENT && metric->form == METRIC_COUNT &&
                !metric->unit[0])
                put_cell(out, &rate, !figures, measured, amount.total,
                         figures ? figures->ns[TIME_TOTAL] : 0);
        } else if (metric && metric->has_self) {
            const struct metric self = stint_metric_headed(metric, "self:", "");
            put_cell(out, &self, !figures, measured, amount.self, 0);
        }
    }
}
