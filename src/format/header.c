/* Creates the arena's header, and keeps its tables of trees and metrics (metrics.h). */
#include "format/header.h"

#include <string.h>

#include "base/description.h"
#include "base/key.h"
#include "format/metrics.h"

_Static_assert(sizeof(struct node) == 2 * (size_t)CACHE_LINE, "a node is two cache lines");

static struct pool header_pool;

static uint64_t add_sizes(uint64_t hash, const size_t *sizes)
{
    for (; sizes && *sizes; sizes++)
        hash = stint_mix(hash, *sizes);
    return hash;
}

/* The version depends on the release, since a record can change and keep its size. It also depends
 * on the order of the modules, which decides their slots and the numbers of their kinds. */
uint32_t stint_arena_version(void)
{
    static const size_t sizes[] = {sizeof(struct arena_header),
                                   sizeof(struct process),
                                   sizeof(struct metric),
                                   sizeof(struct name),
                                   sizeof(struct region),
                                   sizeof(struct node),
                                   sizeof(struct extras),
                                   sizeof(struct meter_sums),
                                   sizeof(struct tree),
                                   sizeof(struct blob_piece),
                                   0};
    uint64_t hash = add_sizes(stint_hash(PACKAGE_VERSION, strlen(PACKAGE_VERSION)), sizes);
    for (const struct description *const *module = stint_descriptions; *module; module++) {
        hash = stint_mix(hash, stint_hash((*module)->name, strlen((*module)->name)));
        hash = add_sizes(hash, (*module)->record_sizes);
    }
    return (uint32_t)hash | 1;
}

bool stint_header_create(void)
{
    if (header_pool.chunk_count > 0)
        return true;
    struct arena_header *header = stint_at(stint_pool_take(&header_pool, sizeof *header));
    if (!header)
        return false;
    memcpy(header->magic, ARENA_MAGIC, sizeof header->magic);
    header->version = stint_arena_version();
    return true;
}

bool stint_header_set_tree(uint32_t number, stint_ref tree)
{
    struct arena_header *header = stint_header();
    if (!stint_table_set(&header->trees, &header_pool, number, tree))
        return false;
    if (tree && number >= header->thread_count)
        STORE(header->thread_count, number + 1);
    return true;
}

static bool add_to_header(uint32_t number, const struct metric *metric)
{
    const stint_ref ref = stint_pool_take(&header_pool, sizeof *metric);
    if (!ref)
        return false;
    *(struct metric *)stint_at(ref) = *metric;
    return stint_table_set(&stint_header()->metrics, &header_pool, number, ref);
}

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
        if (!add_to_header(metric_count, &fixed_metrics[metric_count]))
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
    if (metric_count == MAX_METRICS || !add_to_header(metric_count, metric))
        return NO_METRIC;
    stint_metric_use(metric_count);
    return (uint8_t)metric_count++;
}
