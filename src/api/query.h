/* Questions about a running program's regions. A thread number below 0 means the caller.
 * All return 0, or -1 after an error with their outputs untouched. */
#ifndef STINT_API_QUERY_H
#define STINT_API_QUERY_H

#include "profile/figures.h"

/* Over finished calls only. */
struct answer {
    struct figures figures;
    uint64_t latest_ns;
};

int stint_query_region(const char *name, int thread, struct answer *answer);
/* The largest total of any thread, and the mean over all threads, idle ones too. */
int stint_query_threads(const char *name, double *largest_s, double *mean_s);
int stint_query_region_count(int thread, int *count);
/* The name lasts for ever. */
int stint_query_region_name(int thread, int index, const struct name **name);

#endif
