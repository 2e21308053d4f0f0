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
    uint64_t idle_ns;      /* Devices were idle so long while the host was in the path itself. */
    stint_ref name;        /* 0 for a thread's top level. */
    stint_ref newest_work; /* In a path's node, the head of its list of work. */
    stint_ref older_work;  /* In a work's node, the next in that list. */

    /* Readers do not use the remaining members. */
    uint32_t number;
    uint32_t generation;
    int thread;
    uint64_t path_hash;
    struct gpu_node *parent;
};

/* This links a node of a thread's tree to its GPU node. It lies in that tree's memory, since the
 * thread may use it after the run's end. */
struct gpu_path {
    uint64_t launches, launch_ticks; /* These are the path's own calls that launched work. */
    stint_ref node;

    /* Only the thread that owns the tree uses the rest. */
    gpu_ticket ticket;
    struct {
        uint64_t state, started, total;
    } at_launch; /* The node's figures at the latest launch in it or below it. */
};

/* This lies in a tree's slot. */
struct gpu_thread {
    stint_ref top_level; /* The gpu_node of the work that was launched outside any region. */

    /* Only the thread that owns the tree uses these, which describe its latest launch. */
    struct node *launched_in;
    uint64_t launched_at;
};

static inline struct gpu_thread *stint_gpu_thread(const struct tree *tree)
{
    return stint_tree_slot(tree, SLOT_OF_gpu);
}

/* These figures describe one process's use of one device. Times are in nanoseconds. */
enum device_figure {
    DEVICE_RECORDS,
    DEVICE_BUSY,
    DEVICE_IDLE,       /* The gaps between its first work and its last. */
    DEVICE_SHORT_GAPS, /* The part of that in gaps of less than SHORT_GAP_NS. */
    DEVICE_PEAK_BYTES,
    DEVICE_FIGURES
};

enum { MAX_DEVICES = 64, SHORT_GAP_NS = 50000 };

struct gpu_device {
    uint64_t of[DEVICE_FIGURES];
    char model[GPU_TEXT_BYTES], uuid[GPU_TEXT_BYTES];
};

/* A process has one of these for good, whose figures begin again with each run. It is written
 * under LOCK_GPU, but for the launches. */
struct gpu_process {
    uint64_t launches, launch_ticks;
    uint64_t reset_at;     /* The figures are void unless this is the header's. */
    uint32_t device_count; /* So many devices are visible, and have their texts. */
    bool is_attached;
    char host[GPU_TEXT_BYTES];
    struct gpu_device devices[MAX_DEVICES];
};

/* This lies in the header's slot. */
struct gpu_header {
    uint64_t faults[GPU_FAULT_KINDS];
    stint_ref process;
};

static inline struct gpu_header *stint_gpu_header(const struct arena_header *header)
{
    _Static_assert(sizeof(struct gpu_header) <= sizeof(struct header_slot), "it fits");
    return stint_header_slot(header, SLOT_OF_gpu);
}

static inline uint64_t *stint_gpu_faults(const struct arena_header *header)
{
    return stint_gpu_header(header)->faults;
}

extern const struct reader stint_gpu_reader;
