#include "report/metric_cells.h"

#include "base/text.h"
#include "io/gptl_text/table.h"

enum { NARROWEST = 9 };

const char *stint_metric_heading(const struct metric *metric)
{
    return metric->heading[0] ? metric->heading : metric->name;
}

struct metric stint_metric_headed(const struct metric *metric, const char *before,
                                  const char *after)
{
    struct metric headed = *metric;
    headed.heading[0] = '\0';
    snprintf(headed.name, sizeof headed.name, "%.8s%.110s%.8s", before,
             stint_metric_heading(metric), after);
    return headed;
}

static int width_of(const struct metric *metric)
{
    return (int)stint_max(stint_text_columns(stint_metric_heading(metric)) + metric->is_estimate,
                          NARROWEST);
}

void stint_put_metric_heading(FILE *out, const struct metric *metric)
{
    stint_put_blanks(out, 1 + (size_t)width_of(metric) -
                              stint_text_columns(stint_metric_heading(metric)) -
                              metric->is_estimate);
    fputs(metric->is_estimate ? "~" : "", out);
    stint_put_text(out, stint_metric_heading(metric));
}

void stint_put_metric(FILE *out, const struct metric *metric, double value)
{
    if (metric->form == METRIC_COUNT && value < 1e9)
        fprintf(out, " %*.0f", width_of(metric), value);
    else if (value == 0 || (value >= 0.01 && value < 1e5))
        fprintf(out, " %*.3f", width_of(metric), value);
    else
        fprintf(out, " %*.3e", width_of(metric), value);
}

void stint_put_missing_metric(FILE *out, const struct metric *metric)
{
    fprintf(out, " %*s", width_of(metric), "-");
}
