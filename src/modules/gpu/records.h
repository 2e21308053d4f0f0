/* The GPU module's records in the arena. */
#pragma once

#include "modules/gpu/backend.h"
#include "modules/slots.h"

/* A GPU node holds either what GPUs did for a call path and all below it, or one kind of work that
 * the path itself launched. It is written under LOCK_GPU, by whichever thread the record arrives
 * on. */
struct gpu_node {
    uint64_t records, kernels, ns, bytes;
    /* These are the node's share of the time that devices were busy for this path on any thread,
     * and for this name on any path. Overlapping time belongs to the work that began first. */
    uint64_t path_busy_ns, name_busy_ns;
    stint_ref name;        /* 0 for a thread's top level. */
    stint_ref newest_work; /* In a path's node, the head of its list of work. */
    stint_ref older_work;  /* In a work's node, the next in that list. */

    /* Readers do not use the remaining members. */
    uint32_t number;
    uint32_t generation;
    uint64_t path_hash;
    struct gpu_node *parent;
};

/* This links a node of a thread's tree to its GPU node. It lies in that tree's memory, since the
 * thread may use it after the run's end. */
struct gpu_path {
    stint_ref node;
    gpu_ticket ticket; /* Only the thread that owns the tree uses this. */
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
