/* A thread's record: its tree, and the private state with which its owner finds its way in it. */
#ifndef STINT_CORE_THREAD_H
#define STINT_CORE_THREAD_H

#include "base/system.h"
#include "base/word_table.h"
#include "core/clock.h"
#include "format/layout.h"
#include "modules/steps/step_record.h"

/* A value that the epoch (run.h) never has. */
#define EPOCH_SHUT UINT64_MAX

/* What a run measures. Each thread has a copy, since it may outlive the run. */
struct measures {
    enum clock clock;
    bool cpu_time;
    bool logs_memory;
    bool watches_gpu;
    bool samples; /* Brief functions are timed on some calls only. */
    int memory_growth_percent;
    uint32_t depth_limit;
    uint32_t meter_count;
    uint32_t step_bins;
    uint32_t step_name_id;       /* Of the region whose stop ends a step, or 0. */
    const struct meters *meters; /* Null if there are none. */
    const struct marks *marks;   /* Null unless regions are passed on (gpu_backend.h). */
};

struct frame_stack {
    struct frame *frames;
    uint32_t count, capacity;
    uint64_t overflow;   /* Re-entries above the last frame, for which there was no room. */
    uint64_t unrecorded; /* Unrecorded starts that have no frame and whose stop may yet come. */
};

/* The function hooks' way around a tree (modules/functions/hooks.h). */
struct function_index {
    uint64_t open_epoch;
    struct edge *recent, *edges;
    unsigned shift; /* Takes a hash to a place. */
    uint32_t edge_count, path_count, most_paths, depth_limit;
    size_t recent_bytes, edge_bytes;
    uint64_t unloads; /* The count of dlclose calls for which the addresses hold. */
    uint64_t brief_ticks, random;
    struct word_table names, own_hooks, children;
    struct thread *scratch; /* For calibration.h, as are the rest. */
    uint32_t calls_to_go, calls_between;
    uint64_t calls_covered;
};

/* The paths that a step looks at (steps.h). */
struct stepper {
    struct awake_path *awake;
    uint32_t awake_count, capacity;
    uint32_t known_nodes;
    struct bin_block block;
    bool is_due;    /* The region that ends steps has stopped. */
    uint64_t began; /* The present step, in ticks. */
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the hot fields come first.
struct thread {
    /* The hot path runs while the epoch has this value. */
    uint64_t open_epoch;
    struct node *top;
    /* Where the guess at the next start is kept: in the node last started or stopped. */
    char **guess;
    struct trace_buffer *trace; /* Null unless its calls are traced now. */
    /* Open addressing on (parent, name). A slot is a node's address plus a few bits of hash. */
    char **slots;
    uint32_t slot_mask, slots_used;
    struct function_index functions;

    uint64_t metered_epoch; /* The same as open_epoch, for a run that has meters too. */
    uint64_t seen_epoch;
    uint64_t run; /* The serial number of the run that the tree belongs to. */
    int number;
    bool has_owner;
    bool owner_is_in_team;
    bool has_cut_functions; /* Some that are still running have left the stack. */
    uint32_t detached_count;
    struct measures measures;
    struct frame_stack side;
    struct stepper steps;
    stint_ref newest_traffic;
    void *meter_state; /* Null until its owner first reads the meters. A scratch tree borrows it. */
    const struct name *implicit_root; /* See umbrella.h. */
    double logged_mib;                /* The last entry in the memory log. */

    /* The root is no part of the tree that readers see. */
    struct node root;

    struct tree tree;
    stint_ref tree_ref;
};

static inline bool stint_measures_time_alone(const struct measures *measures)
{
    return !measures->cpu_time && !measures->logs_memory && !measures->marks && !measures->meters;
}

static inline bool stint_allows_hot_path(const struct measures *measures)
{
    return measures->clock == CLOCK_IS_COUNTER && stint_measures_time_alone(measures);
}

static inline bool stint_allows_metered_path(struct measures measures)
{
    const bool has_meters = measures.meters != NULL;
    measures.meters = NULL;
    return has_meters && stint_allows_hot_path(&measures);
}

static inline struct instant stint_now(const struct measures *measures)
{
    struct instant now = {0, 0, 0};
    if (measures->cpu_time)
        stint_process_cpu_time(&now.cpu_user_ns, &now.cpu_system_ns);
    now.ticks = stint_clock_read(measures->clock);
    return now;
}

#endif
