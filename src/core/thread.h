/* A thread's record: its tree, and the private state with which its owner finds its way in it. */
#pragma once

#include "base/locks.h"
#include "base/system.h"
#include "core/clock.h"
#include "core/listener.h"
#include "format/layout.h"

/* The epoch (run.h) never has this value, so a zeroed record never takes the hot path. */
enum { EPOCH_SHUT = 0 };

struct key;

/* These callbacks mirror a thread's stack of regions in another tool. */
struct marks {
    void (*push)(const char *name);
    void (*pop)(void);
};

/* This says what a run measures. Each thread has a copy, since it may outlive the run. Each pointer
 * that is not null makes starts and stops leave the hot path. */
struct measures {
    enum clock clock;
    bool cpu_time;
    uint32_t depth_limit;
    uint32_t meter_count;
    uint32_t watched_name_id; /* The nodes of this name get SLOW_WATCHED. It may be 0. */
    const struct meters *meters;
    const struct marks *marks;
    /* This sees each start and stop that the program makes by name. */
    void (*observe)(struct thread *self, bool is_start, const struct key *key);
};

/* A moment is a reading of the clock, with the serial number of its run. */
struct moment {
    uint64_t run, ticks;
};

struct frame_stack {
    struct frame *frames;
    uint32_t count, capacity;
    uint64_t overflow;   /* Re-entries above the last frame, for which there was no room. */
    uint64_t unrecorded; /* Unrecorded starts that have no frame and whose stop may yet come. */
};

/* A hint says which node was started by the name at an address, when the guess last failed. */
struct hint {
    const char *name;
    struct node *node;
};

enum { HINTS = 128 };

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the hot fields come first.
struct thread {
    /* The hot path runs while the epoch and the bell add up to this value. */
    uint64_t open_epoch;
    /* The bell is a count that rises when this thread alone must leave the hot path, as the
     * kernel's count of its samples does. It is never null (threads.h). */
    const uint64_t *bell;
    struct node *top;
    /* This points to the guess at the next start, which lies in the node last started or
     * stopped. */
    char **guess;
    struct span_buffer *spans; /* This is null unless its calls are logged now (spans.h). */
    /* This hash table finds a node by its parent and name, with open addressing. A slot is a node's
     * address plus a few bits of hash. */
    char **slots;
    uint32_t slot_mask, slots_used;

    uint64_t metered_epoch; /* This plays the part of open_epoch in a run that has meters. */
    uint64_t seen_epoch, heard_bell;
    uint64_t run; /* The serial number of the run that the tree belongs to. */
    int number;
    bool has_owner;
    bool owner_is_in_team;
    bool has_cut_functions; /* Some functions that are still running have left the stack. */
    bool has_watched_stop;  /* The listeners have yet to hear of a watched node's stop. */
    uint32_t detached_count;
    struct measures measures;
    struct frame_stack side;
    /* This is null until the owner first reads the meters. A scratch tree borrows it. */
    void *meter_state;
    const struct name *implicit_root; /* See implicit_root.h. */

    struct hint hints[HINTS];

    /* The root is no part of the tree that readers see. */
    struct node root;

    struct tree tree;
    stint_ref tree_ref;
};

/* This is the bell of a thread that has no other. It stays 0. */
extern HIDDEN const uint64_t stint_silent_bell;

/* Tells whether the thread may take the hot path. The epoch and the bell both only rise, so one
 * comparison of their sum notices a change in either. */
static ALWAYS_INLINE bool stint_is_open(const struct thread *self, uint64_t epoch)
{
    ADD_LOADED(epoch, *self->bell);
    return self->open_epoch == epoch;
}

/* This plays the part of stint_is_open in a run that has meters, or the ordered counter. */
static ALWAYS_INLINE bool stint_is_open_with_meters(const struct thread *self, uint64_t epoch)
{
    return self->metered_epoch == epoch + LOAD(*self->bell);
}

static inline bool stint_measures_time_alone(const struct measures *measures)
{
    return !measures->cpu_time && !measures->observe && !measures->marks && !measures->meters;
}

static inline bool stint_allows_hot_path(const struct measures *measures)
{
    return measures->clock == CLOCK_IS_COUNTER && stint_measures_time_alone(measures);
}

static inline bool stint_allows_metered_path(struct measures measures)
{
    if (measures.clock == CLOCK_IS_ORDERED_COUNTER)
        return stint_measures_time_alone(&measures);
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

static ALWAYS_INLINE bool stint_is_function(const struct node *node)
{
    return node->slow_reasons & SLOW_FUNCTION;
}

/* Tells whether a node is the root or an anchor (anchors.h), on which the stack rests. */
static inline bool stint_is_base(const struct node *node)
{
    return node->slow_reasons & SLOW_ROOT;
}

static inline void stint_resume_functions(struct thread *self)
{
    if (UNLIKELY(self->has_cut_functions))
        TELL_LISTENERS(resume_functions, self);
    self->has_cut_functions = false;
}

/* The general code calls this before it adds to a node's figures. */
static inline void stint_wake(struct thread *self, struct node *node)
{
    if (UNLIKELY(node->slow_reasons & (SLOW_ASLEEP | SLOW_RESTING)))
        TELL_LISTENERS(wake_node, self, node);
}

/* This is the cost of one start and stop, for the estimates in the report. The region's own time
 * includes one part of it, and its parent's time the other. */
struct overhead {
    double own_ns, parent_ns;
};

/* Times starts and stops on a scratch tree, for some tens of microseconds. Returns zeros if memory
 * has run out. */
struct overhead stint_measure_overhead(const struct measures *measures);
