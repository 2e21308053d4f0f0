#include "format/metrics.h"

#include <string.h>

#include "format/header.h"

static const struct metric fixed_metrics[FIXED_METRICS] = {
    [METRIC_GPU_KERNELS] = {.name = "gpu_kernels", .heading = "kernels"},
    [METRIC_GPU_TIME] = {.name = "gpu_time",
                         .heading = "GPU_time",
                         .unit = "s",
                         .form = METRIC_NANOSECONDS},
    [METRIC_GPU_BUSY] = {.name = "gpu_busy",
                         .heading = "GPU_busy",
                         .unit = "s",
                         .form = METRIC_NANOSECONDS},
    [METRIC_GPU_BYTES] = {.name = "gpu_bytes", .heading = "GPU_bytes", .unit = "B"},
    [METRIC_GPU_BANDWIDTH] = {.name = "gpu_bandwidth",
                              .heading = "GPU_GB/s",
                              .unit = "GB/s",
                              .form = METRIC_RATIO,
                              .numerator = METRIC_GPU_BYTES,
                              .denominator = METRIC_GPU_TIME,
                              .scale = 1},
    [METRIC_DEVICE_BYTES_SENT] = {.name = "device_bytes_sent", .heading = "dev_sent", .unit = "B"},
    [METRIC_DEVICE_BYTES_RECEIVED] = {.name = "device_bytes_received",
                                      .heading = "dev_recvd",
                                      .unit = "B"},
};

static unsigned metric_count;

bool stint_metrics_begin(void)
{
    STORE(stint_header()->metrics_in_run, 0);
    for (; metric_count < FIXED_METRICS; metric_count++)
        if (!stint_header_add_metric(metric_count, &fixed_metrics[metric_count]))
            return false;
    return true;
}

void stint_metric_use(unsigned number)
{
    PUBLISH(stint_header()->metrics_in_run,
            stint_header()->metrics_in_run | stint_metric_bit(number));
}

uint8_t stint_metric_add(const struct metric *metric)
{
    for (unsigned number = 0; number < metric_count; number++) {
        struct metric *known = stint_table_get(stint_own_arena(), &stint_header()->metrics, number);
        if (known && strcmp(known->name, metric->name) == 0) {
            *known = *metric;
            stint_metric_use(number);
            return (uint8_t)number;
        }
    }
    if (metric_count == MAX_METRICS || !stint_header_add_metric(metric_count, metric))
        return NO_METRIC;
    stint_metric_use(metric_count);
    return (uint8_t)metric_count++;
}
