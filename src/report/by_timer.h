/* The section of a process's report that sets its threads side by side. */
#ifndef STINT_REPORT_BY_TIMER_H
#define STINT_REPORT_BY_TIMER_H

#include "report/writers.h"

/* How a dialect lays out the rows. The functions are as in columns.h. */
struct row_layout {
    const char *title_note;
    bool has_quotes;
    void (*put_headings)(FILE *out, const struct process_report *report);
    void (*put_figures)(FILE *out, const struct process_report *report, enum name_kind kind,
                        const struct figures *figures, const struct amounts *amounts);
};

bool stint_put_by_timer(FILE *out, const struct process_report *report,
                        const struct row_layout *layout);

/* The two lines that end a thread's table, with any others between them. */
void stint_put_overhead_sum(FILE *out, const struct process_report *report, uint32_t thread);
void stint_put_total_calls(FILE *out, const struct thread_snapshot *thread);

/* Calls on the host. Those of functions cost nothing that is still in the times. */
static inline uint64_t stint_thread_calls(const struct thread_snapshot *thread, bool with_functions)
{
    uint64_t calls = 0;
    for (uint32_t i = 0; i < thread->region_count; i++) {
        const enum name_kind kind = stint_kind_of(&thread->regions[i]);
        if (kind != NAME_GPU_WORK && (with_functions || kind != NAME_FUNCTION))
            calls += thread->regions[i].figures.count[COUNT_CALLS];
    }
    return calls;
}

#endif
