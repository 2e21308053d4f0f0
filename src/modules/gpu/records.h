/* The GPU module's records in the arena. */
#ifndef STINT_MODULES_GPU_RECORDS_H
#define STINT_MODULES_GPU_RECORDS_H

#include "modules/gpu/backend.h"
#include "modules/slots.h"

/* What GPUs did for a call path and all below it, or one kind of work that the path itself
 * launched. Written under LOCK_GPU by whichever thread the news arrives on. */
struct gpu_node {
    uint64_t records, kernels, ns, bytes;
    /* Its share of the time that devices were busy for this path on any thread, and for this name
     * on any path. Overlapping time belongs to the work that began first. */
    uint64_t path_busy_ns, name_busy_ns;
    stint_ref name;        /* 0 for a thread's top level. */
    stint_ref newest_work; /* Of a path. */
    stint_ref older_work;  /* Of work. */

    /* Writers only. */
    uint32_t number;
    uint32_t generation;
    uint64_t path_hash;
    struct gpu_node *parent;
};

/* A node's record. It lies in the node's own tree, whose owner may use it after the run's end. */
struct gpu_path {
    stint_ref node;
    gpu_ticket ticket; /* Owner only. */
};

/* A tree's slot refers to the gpu_node of its top level. */
static inline stint_ref *stint_gpu_top_level(const struct tree *tree)
{
    return stint_tree_slot(tree, SLOT_OF_gpu);
}

/* The header's slot has a count for each kind of fault. */
static inline uint64_t *stint_gpu_faults(const struct arena_header *header)
{
    _Static_assert(GPU_FAULT_KINDS * sizeof(uint64_t) <= sizeof(struct header_slot), "they fit");
    return stint_header_slot(header, SLOT_OF_gpu);
}

extern const struct reader stint_gpu_reader;

#endif
