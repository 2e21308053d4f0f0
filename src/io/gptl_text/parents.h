/* The section of a process's report that lists the parents of regions that have several. */
#ifndef STINT_IO_GPTL_TEXT_PARENTS_H
#define STINT_IO_GPTL_TEXT_PARENTS_H

#include "io/gptl_text/outline.h"
#include "io/writers.h"

void stint_put_parents(FILE *out, const struct process_report *report, uint32_t number,
                       const struct outline *outline);

#endif
