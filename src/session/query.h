/* Questions about a running program's regions. A thread number below 0 means the caller.
 * All return 0, or -1 after an error with their outputs untouched. */
#ifndef STINT_SESSION_QUERY_H
#define STINT_SESSION_QUERY_H

#include "profile/figures.h"

/* Over finished calls only. */
struct answer {
    struct thread_figures figures;
    uint64_t latest_ns;
    uint32_t meter_count;
    uint64_t measured; /* A bit for each of the counts. */
    uint64_t counts[MAX_METERS];
};

int stint_query_region(const char *name, int thread, struct answer *answer);
/* An event or a ratio of the run, in its own unit. It is an error if it was not measured. */
int stint_query_event(const char *name, int thread, const char *event, double *value);
/* The largest total of any thread, and the mean over all threads, idle ones too. */
int stint_query_threads(const char *name, double *largest_s, double *mean_s);
int stint_query_region_count(int thread, int *count);
/* The name lasts for ever. */
int stint_query_region_name(int thread, int index, const struct name **name);

#endif
