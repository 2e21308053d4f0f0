/* Keeps a tree of GPU work in the arena, and gives out the tickets that lead back to its nodes. */
#include "modules/gpu/accounting.h"

#include "base/locks.h"
#include "base/word_table.h"
#include "core/names.h"
#include "core/run.h"
#include "core/threads.h"
#include "core/tree.h"
#include "format/header.h"
#include "modules/gpu/idle_time.h"
#include "modules/trace/trace.h"

/* A ticket holds a node's number in its low bits, and above them a generation that no other node
 * has had lately. */
enum {
    NUMBER_BITS = 22,
    NUMBER_MASK = (1 << NUMBER_BITS) - 1,
    GENERATIONS = (1 << (GPU_TICKET_BITS - NUMBER_BITS)) - 2
};

static bool is_on;
static struct pool pool;
static struct ref_table nodes_by_number;
static struct word_table work_by_path_and_name;
static uint32_t node_count, latest_generation;

void stint_gpu_set_accounting(bool is_wanted)
{
    STORE(is_on, is_wanted);
}

void stint_gpu_count_fault(enum gpu_fault fault, uint64_t count)
{
    if (count && stint_is_running())
        __atomic_fetch_add(&stint_gpu_faults(stint_header())[fault], count, __ATOMIC_RELAXED);
}

void stint_gpu_set_fault(enum gpu_fault fault, uint64_t count)
{
    if (stint_is_running())
        STORE(stint_gpu_faults(stint_header())[fault], count);
}

static stint_ref add_node(stint_ref name, struct gpu_node *parent, uint64_t path_hash)
{
    const stint_ref ref =
        node_count < NUMBER_MASK ? stint_pool_take(&pool, sizeof(struct gpu_node)) : 0;
    if (!ref || !stint_table_set(&nodes_by_number, &pool, node_count, ref))
        return 0;
    *(struct gpu_node *)stint_at(ref) = (struct gpu_node){
        .name = name, .number = node_count++, .path_hash = path_hash, .parent = parent};
    return ref;
}

static gpu_ticket new_ticket(struct gpu_node *node)
{
    node->generation = latest_generation = latest_generation % GENERATIONS + 1;
    return (gpu_ticket)node->generation << NUMBER_BITS | node->number;
}

/* A path's hash is the sum of these values over its nodes. So it is the same on every thread, and a
 * parent's hash follows from its child's by subtraction. */
static uint64_t step_hash(const struct node *node)
{
    return node->region ? stint_mix(node->region->name_id, node->depth) : 0;
}

static struct gpu_path *path_of(const struct node *node)
{
    return stint_node_record(node, SLOT_OF_gpu);
}

static bool has_ticket(const struct node *node)
{
    return path_of(node) && path_of(node)->ticket;
}

static bool add_record(struct thread *self, struct node *node)
{
    struct extras *extras = stint_tree_extras(self, node);
    stint_raise_guard();
    if (extras && !path_of(node))
        PUBLISH(extras->records[SLOT_OF_gpu],
                stint_pool_take(&self->tree.pool, sizeof(struct gpu_path)));
    stint_lower_guard();
    return path_of(node) != NULL;
}

/* Gives each node of a path a GPU node. It loops from the innermost outwards, since a path may be
 * too deep for recursion. */
static void add_path(struct thread *self, const struct node *innermost)
{
    uint64_t hash = 0;
    for (const struct node *node = innermost; node; node = node->parent)
        hash += step_hash(node);
    struct gpu_node *child = NULL;
    for (const struct node *node = innermost; node; hash -= step_hash(node), node = node->parent) {
        struct gpu_path *path = path_of(node);
        const bool is_new = !path->node;
        if (is_new)
            PUBLISH(path->node, add_node(node->region ? node->region->name : 0, NULL, hash));
        struct gpu_node *gpu = stint_at(path->node);
        if (child)
            child->parent = gpu;
        if (!is_new || !gpu)
            return;
        gpu->thread = self->number;
        path->ticket = new_ticket(gpu);
        if (!node->parent)
            PUBLISH(stint_gpu_thread(&self->tree)->top_level, path->node);
        child = gpu;
    }
}

static bool is_of_this_run(const struct thread *self)
{
    return self->run == LOAD(stint_run.serial);
}

static COLD bool give_ticket(struct thread *self, struct node *innermost)
{
    bool has_records = true;
    for (struct node *node = innermost; has_records && node && !has_ticket(node);
         node = node->parent)
        has_records = add_record(self, node);
    stint_lock(LOCK_GPU);
    if (has_records && is_of_this_run(self))
        add_path(self, innermost);
    stint_unlock(LOCK_GPU);
    if (!has_ticket(innermost))
        stint_gpu_count_fault(GPU_DROPPED, 1);
    return has_ticket(innermost);
}

gpu_ticket stint_gpu_ticket(struct thread *self, struct node *node)
{
    if (!LOAD(is_on) || (!has_ticket(node) && !give_ticket(self, node)))
        return NOT_MEASURED;
    return path_of(node)->ticket;
}

struct gpu_node *stint_gpu_node_of(gpu_ticket ticket)
{
    struct gpu_node *path =
        stint_table_get(stint_own_arena(), &nodes_by_number, ticket & NUMBER_MASK);
    return path && path->generation && path->generation == ticket >> NUMBER_BITS ? path : NULL;
}

static struct gpu_node *work_under(struct gpu_node *path, uint32_t name)
{
    uint64_t *ref =
        stint_word_at(&work_by_path_and_name, (uint64_t)name << NUMBER_BITS | path->number);
    if (ref && !*ref) {
        *ref = add_node(stint_name_ref(name), path, path->path_hash + stint_mix(name, 0));
        struct gpu_node *work = stint_at((stint_ref)*ref);
        if (work) {
            work->older_work = path->newest_work;
            PUBLISH(path->newest_work, (stint_ref)*ref);
        }
    }
    return ref ? stint_at((stint_ref)*ref) : NULL;
}

static void credit(struct gpu_node *path, const struct gpu_work *work)
{
    struct gpu_node *row = work->name ? work_under(path, work->name) : NULL;
    if (!row) {
        stint_gpu_count_fault(GPU_DROPPED, 1);
        return;
    }
    STORE(row->bytes, row->bytes + work->bytes);
    for (struct gpu_node *node = row; node; node = node->parent) {
        STORE(node->records, node->records + 1);
        STORE(node->kernels, node->kernels + work->is_kernel);
        STORE(node->ns, stint_saturating_sum(node->ns, work->end_ns - work->start_ns));
    }
    stint_busy_add((struct interval){work->start_ns, work->end_ns, row, 0, work->device});
    stint_trace_device_work(&(struct device_work){work->name, work->device, work->stream,
                                                  work->start_ns, work->end_ns});
}

void stint_gpu_record(const struct gpu_work *work)
{
    stint_lock(LOCK_GPU);
    stint_devices_follow_reset();
    struct gpu_node *path = stint_gpu_node_of(work->ticket);
    if (work->start_ns == 0 || work->end_ns < work->start_ns)
        stint_gpu_count_fault(GPU_UNTIMED, path != NULL);
    else if (path)
        credit(path, work);
    else
        stint_busy_add((struct interval){work->start_ns, work->end_ns, NULL, 0, work->device});
    stint_unlock(LOCK_GPU);
}

void stint_gpu_record_memory(uint32_t device, uint64_t at_ns, int64_t change)
{
    stint_lock(LOCK_GPU);
    if (change)
        stint_busy_add((struct interval){at_ns, at_ns, NULL, change, device});
    stint_unlock(LOCK_GPU);
}

void stint_gpu_reset(struct thread *self, struct node *node)
{
    if (!has_ticket(node))
        return;
    stint_lock(LOCK_GPU);
    if (is_of_this_run(self)) {
        struct gpu_node *path = stint_at(path_of(node)->node);
        stint_busy_settle();
        stint_zero_words(path, offsetof(struct gpu_node, name));
        stint_zero_words(path_of(node), offsetof(struct gpu_path, node));
        for (struct gpu_node *work = stint_at(path->newest_work); work;
             work = stint_at(work->older_work))
            stint_zero_words(work, offsetof(struct gpu_node, name));
        path_of(node)->ticket = new_ticket(path);
    }
    stint_unlock(LOCK_GPU);
}

void stint_gpu_release(void)
{
    stint_lock(LOCK_GPU);
    stint_busy_settle(); /* What is allocated stays so in the next run. */
    stint_busy_release();
    stint_devices_end_run();
    stint_word_table_release(&work_by_path_and_name);
    stint_pool_release(pool);
    pool = (struct pool){0};
    nodes_by_number = (struct ref_table){0};
    node_count = 0;
    stint_zero_words(stint_gpu_faults(stint_header()), GPU_FAULT_KINDS * sizeof(uint64_t));
    stint_unlock(LOCK_GPU);
}
