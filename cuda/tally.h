/* Counts launches against their records, so that silence is not taken for an idle GPU. */
#ifndef STINT_CUDA_TALLY_H
#define STINT_CUDA_TALLY_H

#include "backend.h"

/* Starts the count of a new run. */
void stint_tally_begin(void);

/* Counts a launch that succeeded. Only a kernel's is sure to have a record of its own. */
void stint_tally_launch(const void *context, bool is_kernel, bool is_recorded);
/* Counts records of kernels that were not in a graph, and records that CUPTI has dropped. */
void stint_tally_records(uint64_t count);

/* Call these around a wait for all of a context's work. The second takes the first's result. */
uint64_t stint_tally_before_wait(void);
void stint_tally_after_wait(const void *context, uint64_t launches_before);

/* This is what a flush should bring in. Take it before the flush, as other threads launch on. */
struct expectation {
    uint64_t kernels;
    bool has_all_finished;
};

struct expectation stint_tally_expectation(void);
/* Tells the library what is missing after a flush, and why, unless that has been explained. */
void stint_tally_judge(struct expectation expectation, uint64_t lent_buffers, bool is_last,
                       bool is_explained);

#endif
