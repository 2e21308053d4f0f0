/* The metrics' columns in the report of one process: first GPTL's, then the self counts. */
#ifndef STINT_REPORT_METRIC_COLUMNS_H
#define STINT_REPORT_METRIC_COLUMNS_H

#include "io/writers.h"

/* With no figures, this puts the headings. */
void stint_put_metric_columns(FILE *out, const struct process_report *report,
                              const struct figures *figures, const struct amounts *amounts);

#endif
