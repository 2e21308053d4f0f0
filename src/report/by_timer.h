/* The section of a process's report that sets its threads side by side. */
#ifndef STINT_REPORT_BY_TIMER_H
#define STINT_REPORT_BY_TIMER_H

#include "report/writers.h"

bool stint_put_by_timer(FILE *out, const struct process_report *report);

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
