#include "modules/gpu/rows.h"

#include <stdlib.h>

#include "profile/builder.h"

/* Work that a path launched. */
struct launched {
    uint32_t path;
    const struct gpu_node *work;
};

struct launches {
    struct launched *all;
    size_t count, capacity;
};

static bool add(struct amounts **amounts, unsigned metric, uint64_t total)
{
    return stint_amount_add(amounts, metric, (struct amount){.total = total});
}

static bool add_to_both(struct thread_snapshot *thread, uint32_t path, unsigned metric,
                        uint64_t total)
{
    return add(&thread->paths[path].amounts, metric, total) &&
           add(&thread->regions[thread->paths[path].region].amounts, metric, total);
}

static bool add_figures(struct thread_snapshot *thread, uint32_t path, const struct gpu_node *gpu)
{
    return add(&thread->paths[path].amounts, METRIC_GPU_BUSY, LOAD(gpu->path_busy_ns)) &&
           add(&thread->regions[thread->paths[path].region].amounts, METRIC_GPU_BUSY,
               LOAD(gpu->name_busy_ns)) &&
           add_to_both(thread, path, METRIC_GPU_TIME, LOAD(gpu->ns)) &&
           add_to_both(thread, path, METRIC_GPU_KERNELS, LOAD(gpu->kernels));
}

static bool list_work(const struct source *source, const struct gpu_node *gpu, uint32_t path,
                      struct launches *launches)
{
    for (const struct gpu_node *work = stint_resolve(source->arena, ACQUIRE(gpu->newest_work));
         work; work = stint_resolve(source->arena, work->older_work)) {
        if (launches->count == launches->capacity) {
            const size_t capacity = 2 * launches->capacity + 16;
            struct launched *grown = realloc(launches->all, capacity * sizeof *grown);
            if (!grown)
                return false;
            launches->all = grown;
            launches->capacity = capacity;
        }
        if (LOAD(work->records))
            launches->all[launches->count++] = (struct launched){path, work};
    }
    return true;
}

static bool add_device_bytes(struct thread_snapshot *thread, uint32_t path,
                             const struct traffic *traffic)
{
    return add_to_both(thread, path, METRIC_DEVICE_BYTES_RECEIVED,
                       LOAD(traffic->device_bytes[RECEIVED])) &&
           add_to_both(thread, path, METRIC_DEVICE_BYTES_SENT, LOAD(traffic->device_bytes[SENT]));
}

static bool read_host_paths(const struct source *source, const struct tree *tree, bool has_mpi,
                            struct thread_snapshot *thread, struct launches *launches)
{
    const struct gpu_node *top_level = stint_resolve(source->arena, ACQUIRE(tree->gpu_top_level));
    bool ok = !top_level || LOAD(source->header->reset_at) > ACQUIRE(tree->resets_applied) ||
              list_work(source, top_level, NO_PARENT, launches);
    for (uint32_t i = 0; ok && i < thread->path_count; i++) {
        const struct extras *extras =
            stint_read_extras(source, tree, stint_table_get(source->arena, &tree->nodes, i));
        if (!extras)
            continue;
        const struct gpu_node *gpu = stint_resolve(source->arena, (stint_ref)ACQUIRE(extras->gpu));
        const struct traffic *traffic =
            stint_resolve(source->arena, (stint_ref)ACQUIRE(extras->traffic));
        if (gpu && LOAD(gpu->records))
            ok = add_figures(thread, i, gpu) && list_work(source, gpu, i, launches);
        if (ok && traffic && has_mpi)
            ok = add_device_bytes(thread, i, traffic);
    }
    return ok;
}

static int by_first_record(const void *a, const void *b)
{
    const uint32_t first = ((const struct launched *)a)->work->number;
    const uint32_t second = ((const struct launched *)b)->work->number;
    return (first > second) - (first < second);
}

static bool add_work(const struct source *source, struct builder *builder, struct launched launched)
{
    struct thread_snapshot *thread = builder->thread;
    const struct gpu_node *work = launched.work;
    const uint32_t region = stint_builder_region(builder, stint_resolve(source->arena, work->name));
    const uint32_t path = stint_builder_path(builder, launched.path, region);
    const uint64_t records = LOAD(work->records);
    thread->paths[path].figures.count[COUNT_CALLS] += records;
    thread->regions[region].figures.count[COUNT_CALLS] += records;
    return (LOAD(work->kernels) ||
            add_to_both(thread, path, METRIC_GPU_BYTES, LOAD(work->bytes))) &&
           add_figures(thread, path, work);
}

bool stint_add_gpu_rows(const struct source *source, const struct tree *tree,
                        const struct snapshot *snapshot, struct thread_snapshot *thread)
{
    struct launches launches = {NULL, 0, 0};
    bool ok = read_host_paths(source, tree, stint_uses_metric(snapshot, METRIC_DEVICE_BYTES_SENT),
                              thread, &launches);
    if (ok && launches.count) {
        struct builder builder;
        qsort(launches.all, launches.count, sizeof *launches.all, by_first_record);
        ok = stint_builder_open(&builder, thread, launches.count);
        for (size_t i = 0; ok && i < launches.count; i++)
            ok = add_work(source, &builder, launches.all[i]);
        stint_builder_close(&builder);
    }
    free(launches.all);
    return ok;
}
