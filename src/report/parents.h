/* The section of a process's report that lists the parents of regions that have several. */
#ifndef STINT_REPORT_PARENTS_H
#define STINT_REPORT_PARENTS_H

#include "report/outline.h"
#include "report/writers.h"

void stint_put_parents(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline);

#endif
