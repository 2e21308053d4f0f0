/* The process's table of what is measured beside time. A profile knows a metric by its name alone.
 * The functions that change it need LOCK_RUN, and the arena's header. */
#pragma once

#include "format/layout.h"

/* These metrics have fixed numbers. */
enum {
    METRIC_GPU_KERNELS,
    METRIC_GPU_TIME,
    METRIC_GPU_BUSY,
    METRIC_GPU_BYTES,
    METRIC_GPU_BANDWIDTH,
    METRIC_DEVICE_BYTES_SENT,
    METRIC_DEVICE_BYTES_RECEIVED,
    FIXED_METRICS
};

/* These are the ways in which the record of a GPU's work can fall short. */
enum gpu_fault {
    GPU_DROPPED,      /* Records for which there was no room. */
    GPU_UNTIMED,      /* Records whose times were zero or reversed. */
    GPU_UNATTRIBUTED, /* Records of launches that were not seen. */
    GPU_LATE,         /* Records too far out of order for their overlap to be known. */
    GPU_CUT_BUFFERS,  /* Buffers that could not be read to their end. */
    GPU_HELD_BUFFERS, /* Buffers that the latest flush left, since their work was still running. */
    GPU_MISSING,      /* Launches whose records will never come. */
    GPU_FAULT_KINDS
};

/* Prepares the table for a new run, which uses no metric yet. Returns false when memory has run
 * out. */
bool stint_metrics_begin(void);
/* Makes a metric part of the run, adding it to the table if need be. Returns its number, or
 * NO_METRIC if there is no room. */
uint8_t stint_metric_add(const struct metric *metric);
void stint_metric_use(unsigned number);

static inline uint64_t stint_metric_bit(unsigned number)
{
    return number < MAX_METRICS ? UINT64_C(1) << number : 0;
}

static inline const char *stint_metric_heading(const struct metric *metric)
{
    return metric->heading[0] ? metric->heading : metric->name;
}
