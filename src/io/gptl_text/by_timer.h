/* The section of a process's report that sets its threads side by side. */
#ifndef STINT_IO_GPTL_TEXT_BY_TIMER_H
#define STINT_IO_GPTL_TEXT_BY_TIMER_H

#include "io/writers.h"

/* How a dialect lays out the rows. The functions are as in columns.h. */
struct row_layout {
    const char *title_note;
    bool has_quotes;
    void (*put_headings)(FILE *out, const struct process_report *report);
    void (*put_figures)(FILE *out, const struct process_report *report, const struct kind *kind,
                        const struct figures *figures, const struct amounts *amounts);
};

bool stint_put_by_timer(FILE *out, const struct process_report *report,
                        const struct row_layout *layout);

#endif
