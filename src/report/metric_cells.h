/* The cells of a metric's column in the text reports. Each begins with a blank. */
#ifndef STINT_REPORT_METRIC_CELLS_H
#define STINT_REPORT_METRIC_CELLS_H

#include <stdio.h>

#include "format/layout.h"

const char *stint_metric_heading(const struct metric *metric);
/* The same metric, under a heading with a word before or after its own. */
struct metric stint_metric_headed(const struct metric *metric, const char *before,
                                  const char *after);

void stint_put_metric_heading(FILE *out, const struct metric *metric);
/* The value is in the metric's own unit. */
void stint_put_metric(FILE *out, const struct metric *metric, double value);
void stint_put_missing_metric(FILE *out, const struct metric *metric);

#endif
