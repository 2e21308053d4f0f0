/* The section of a process's report that sets its threads side by side. */
#ifndef STINT_REPORT_BY_TIMER_H
#define STINT_REPORT_BY_TIMER_H

#include "report/writers.h"

bool stint_put_by_timer(FILE *out, const struct process_report *report);

static inline uint64_t stint_thread_calls(const struct thread_snapshot *thread)
{
    uint64_t calls = 0;
    for (uint32_t i = 0; i < thread->region_count; i++)
        if (stint_kind_of(&thread->regions[i]) != NAME_GPU_WORK)
            calls += thread->regions[i].figures.count[COUNT_CALLS];
    return calls;
}

#endif
