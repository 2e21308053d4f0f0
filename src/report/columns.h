/* The columns of figures in the report of one process. */
#ifndef STINT_REPORT_COLUMNS_H
#define STINT_REPORT_COLUMNS_H

#include "report/writers.h"

/* Each finishes a line that has reached the end of its name column. */
void stint_put_headings(FILE *out, const struct process_report *report);
void stint_put_figures(FILE *out, const struct process_report *report, enum name_kind kind,
                       const struct figures *figures, const struct amounts *amounts);

/* What the percent column is a percentage of, or null if there is no such column. */
const struct snapshot_region *stint_percent_base(const struct process_report *report);

bool stint_shows_overhead(const struct process_report *report);
/* The estimated cost of timing so many calls. */
double stint_overhead_seconds(const struct process_report *report, uint64_t calls);

#endif
