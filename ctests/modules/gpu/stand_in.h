/* A stand-in for CUPTI, the driver and a little of the runtime. It fakes the delivery of callbacks
 * and buffers; the names of calls and the walk over records are the real CUPTI's. */
#ifndef STINT_TESTS_STAND_IN_H
#define STINT_TESTS_STAND_IN_H

#include <cupti_activity.h>
#include <stdbool.h>

/* The newest forms that are known here. The stand-in pads a record to the size that CUPTI expects.
 */
#if CUDA_VERSION >= 13000
typedef CUpti_ActivityKernel10 kernel_record;
#else
typedef CUpti_ActivityKernel9 kernel_record;
#endif
#if CUDA_VERSION >= 12080
typedef CUpti_ActivityMemcpy6 copy_record;
#else
typedef CUpti_ActivityMemcpy5 copy_record;
#endif

struct api_call {
    uint32_t domain, id, correlation;
    uint64_t data;
};

/* By a name such as "cudaMalloc_v3020". */
struct api_call stand_in_enter(const char *name);
void stand_in_exit(struct api_call *call, int result);
/* Both; returns the correlation id. */
uint32_t stand_in_call(const char *name);

/* Puts a record in the current buffer, which is delivered when it is full. */
void stand_in_put(const void *record, size_t size);

/* Launches a kernel that takes 10 ns, with its record. */
void stand_in_run_kernel(void);
/* Asks for a buffer for each of so many threads, and keeps them until a flush that delivers. Like
 * the real one, a CUPTI before API version 27 crashes if it is refused. Returns how many it got. */
int stand_in_borrow(int count);
/* These are what CUPTI does after a fatal error, and what a second client may do. */
void stand_in_give_up(const char *message);
void stand_in_divert_records(void);
void stand_in_finalise(void);

/* The two files of the stand-in share these. */
int stand_in_setting(const char *variable, int otherwise);
extern bool stand_in_has_started;

extern struct stand_in {
    uint32_t next_correlation;
    size_t dropped;
    bool is_working;         /* Only a forced flush delivers. */
    uint64_t (*clock)(void); /* If it is set, this is CUPTI's clock. */
    int disablings, calls_after_end, borrowed;
    int flushes, forced_flushes, distinct_buffers;
} stand_in;

#endif
