/* Gives a snapshot's rows their GPU metrics, and adds a row for each kind of work under the path
 * that launched it. */
#include <stdlib.h>

#include "base/arrays.h"
#include "modules/gpu/sections.h"
#include "profile/reader.h"
#include "profile/snapshot.h"

/* This pairs a kind of work with the path that launched it. */
struct launched {
    uint32_t path;
    const struct gpu_node *work;
};

struct launches {
    struct launched *all;
    size_t count;
};

static bool add(struct thread_amounts **amounts, unsigned metric, uint64_t total)
{
    return stint_amount_add(amounts, metric, (struct thread_amount){.total = total});
}

static bool add_figures(struct thread_snapshot *thread, uint32_t path, const struct gpu_node *gpu)
{
    return add(&thread->paths[path].amounts, METRIC_GPU_BUSY, LOAD(gpu->path_busy_ns)) &&
           add(&thread->regions[thread->paths[path].region].amounts, METRIC_GPU_BUSY,
               LOAD(gpu->name_busy_ns)) &&
           stint_add_to_row(thread, path, METRIC_GPU_TIME, LOAD(gpu->ns)) &&
           stint_add_to_row(thread, path, METRIC_GPU_KERNELS, LOAD(gpu->kernels));
}

static bool list_work(const struct source *source, const struct gpu_node *gpu, uint32_t path,
                      struct launches *launches)
{
    for (const struct gpu_node *work = stint_resolve(source->arena, ACQUIRE(gpu->newest_work));
         work; work = stint_resolve(source->arena, work->older_work)) {
        struct launched *grown = stint_with_room(launches->all, launches->count, sizeof *grown);
        if (!grown)
            return false;
        launches->all = grown;
        if (LOAD(work->records))
            launches->all[launches->count++] = (struct launched){path, work};
    }
    return true;
}

static bool add_host_side(const struct tree_reading *reading, uint32_t number,
                          const struct gpu_path *path, const struct gpu_node *gpu)
{
    const struct host_side side = {
        .launches = LOAD(path->launches),
        .launch_ns = stint_ticks_to_ns(LOAD(path->launch_ticks), reading->source->tick_scale),
        .idle_ns = LOAD(gpu->idle_ns)};
    struct snapshot_path *row = &reading->thread->paths[number];
    return (!side.launches && !side.idle_ns) ||
           (stint_section_add(&row->sections, HOST_SIDE_SECTION, &side) &&
            stint_section_add(&reading->thread->regions[row->region].sections, HOST_SIDE_SECTION,
                              &side));
}

static bool read_host_paths(const struct tree_reading *reading, struct launches *launches)
{
    const struct source *source = reading->source;
    const struct tree *tree = reading->tree;
    const struct gpu_node *top_level =
        stint_resolve(source->arena, ACQUIRE(stint_gpu_thread(tree)->top_level));
    bool ok = !top_level || LOAD(source->header->reset_at) > ACQUIRE(tree->resets_applied) ||
              list_work(source, top_level, NO_PARENT, launches);
    for (uint32_t i = 0; ok && i < reading->node_count; i++) {
        const struct gpu_path *path = stint_read_record(reading, i, SLOT_OF_gpu);
        const struct gpu_node *gpu =
            path ? stint_resolve(source->arena, ACQUIRE(path->node)) : NULL;
        if (gpu && LOAD(gpu->records))
            ok = add_figures(reading->thread, i, gpu) && list_work(source, gpu, i, launches);
        ok = ok && (!gpu || add_host_side(reading, i, path, gpu));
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
            stint_add_to_row(thread, path, METRIC_GPU_BYTES, LOAD(work->bytes))) &&
           add_figures(thread, path, work);
}

static bool add_rows(const struct tree_reading *reading)
{
    if (!stint_uses_metric(reading->snapshot, METRIC_GPU_TIME))
        return true;
    struct launches launches = {NULL, 0};
    bool ok = read_host_paths(reading, &launches);
    if (ok && launches.count) {
        struct builder builder;
        qsort(launches.all, launches.count, sizeof *launches.all, by_first_record);
        ok = stint_builder_open(&builder, reading->thread, launches.count);
        for (size_t i = 0; ok && i < launches.count; i++)
            ok = add_work(reading->source, &builder, launches.all[i]);
        stint_builder_close(&builder);
    }
    free(launches.all);
    return ok;
}

static bool read_process(const struct source *source, struct snapshot *snapshot)
{
    for (int i = 0; i < GPU_FAULT_KINDS; i++)
        snapshot->gpu_faults[i] = LOAD(stint_gpu_faults(source->header)[i]);
    return stint_gpus_read_process(source, snapshot);
}

static const char *check_header(struct raw_copy *copy)
{
    const stint_ref ref = stint_gpu_header(copy->source.header)->process;
    return !ref || stint_copy_record(copy, ref, sizeof(struct gpu_process))
               ? NULL
               : "its record of the GPUs is damaged";
}

static bool is_sound_node(struct raw_copy *copy, stint_ref ref)
{
    const struct gpu_node *node = stint_copy_record(copy, ref, sizeof *node);
    for (stint_ref work = node ? node->newest_work : 0; work; work = node->older_work) {
        node = stint_copy_record(copy, work, sizeof *node);
        if (!node || !stint_copy_spend(copy) || !stint_copy_has_name(copy, node->name))
            return false;
    }
    return node || !ref;
}

static bool is_sound_tree(struct raw_copy *copy, const struct tree *tree)
{
    return is_sound_node(copy, stint_gpu_thread(tree)->top_level);
}

static bool is_sound_path(struct raw_copy *copy, const struct tree *tree, const struct node *node)
{
    (void)tree;
    const stint_ref ref = stint_copy_node_record(copy, node, SLOT_OF_gpu);
    const struct gpu_path *path = stint_copy_record(copy, ref, sizeof *path);
    return path ? is_sound_node(copy, path->node) : !ref;
}

const struct reader stint_gpu_reader = {
    .read_process = read_process,
    .check_header = check_header,
    .add_to_rows = add_rows,
    .is_sound_tree = is_sound_tree,
    .is_sound_path = is_sound_path,
};
