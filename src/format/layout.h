/* The records in the arena. A module defines its own, and reaches them through its slots in these.
 *
 * A reader follows only references and indices, so it can work on a copy or on another mapping.
 * Fields marked "owner only" are the owning thread's short cuts, and mean nothing to a reader. */
#ifndef STINT_FORMAT_LAYOUT_H
#define STINT_FORMAT_LAYOUT_H

#include "format/arena.h"
#include "format/kinds.h"

#define ARENA_MAGIC "StintAr"

enum {
    MAX_NAME_BYTES = 4096,
    NAME_ID_BITS = 22,
    MAX_NAMES = (1 << NAME_ID_BITS) - 1,
    MAX_PATHS = 1 << 20, /* On one thread. */
    MAX_DEPTH = 100000,
    MAX_MODULES = 16,
    TICK_SCALE_BITS = 32
};

enum { MAX_METERS = 32, MAX_METRICS = 64, NO_METRIC = MAX_METRICS, WALL_TIME_METRIC };

enum metric_role {
    ROLE_GPU,
    ROLE_TERM, /* Measured only for a ratio, so the text reports leave it out. */
    ROLE_EVENT,
    METRIC_ROLES
};

enum metric_form { METRIC_COUNT, METRIC_NANOSECONDS, METRIC_RATIO, METRIC_FORMS };

/* Something that is measured beside time (metrics.h). */
struct metric {
    char name[128];
    char heading[16]; /* Of its column; empty for the name itself. */
    char unit[16];
    uint8_t form, role;
    bool has_self;
    bool is_estimate;
    /* Of a ratio, which is scale * numerator / denominator. The numbers mean nothing in a profile.
     */
    uint8_t numerator, denominator;
    uint32_t scale;
};

/* A moment, by every measure that the run takes. */
struct instant {
    uint64_t ticks;
    uint64_t cpu_user_ns, cpu_system_ns;
};

enum fate {
    FATE_RUNNING, /* As far as it could tell: it may have been killed outright. */
    FATE_SIGNAL,
    FATE_MPI_ABORT,
    FATE_EXIT,     /* Without MPI_Finalize. */
    FATE_REPORTED, /* Nothing is left to rescue. */
    FATE_SANITIZER,
    FATE_MPI_ERROR /* An MPI call failed under an error handler that ends the job. */
};

static inline bool stint_is_ended_by_mpi(uint32_t fate)
{
    return fate == FATE_MPI_ABORT || fate == FATE_MPI_ERROR;
}

/* What a reader cannot ask a process that it is not part of. */
struct process {
    uint64_t id;                /* Tells it from any other process. */
    uint64_t job;               /* A hash of the launcher's name for the job, or 0. */
    uint64_t began_ns, seen_ns; /* Calendar times. */
    struct instant seen;        /* Its latest sign of life, */
    uint64_t seen_tick_scale;   /* and the calibration then. */
    uint32_t rank, ranks;       /* `ranks` is 0 if it is not known. */
    uint32_t errors, warnings;
    uint32_t fate;
    int32_t code;           /* The signal, MPI_Abort's code, or MPI's error class. */
    uint32_t chunk_count;   /* That its file should have. */
    stint_ref notes;        /* A blob of a kind, a key and a value each, the last two terminated. */
    stint_ref earlier_runs; /* A blob of a packed snapshot. */
    uint8_t is_child, has_cpu_time, has_wrappers, has_hooks;
    uint8_t lacks_chunks; /* Its live file could not grow. */
};

/* Any number of bytes, in a chain. */
struct blob_piece {
    stint_ref next;
    uint32_t length;
    char bytes[4088];
};

/* Room for what one module keeps of the whole process. */
struct header_slot {
    uint64_t words[8];
};

/* The first record of the first chunk. */
struct arena_header {
    char magic[8];
    uint32_t version;
    uint32_t thread_count;    /* Thread numbers are below this. Not each one has a tree. */
    struct ref_table trees;   /* By thread number. */
    struct ref_table metrics; /* By number, which a metric keeps for good. */
    uint64_t metrics_in_run;  /* A bit for each. */
    uint64_t tick_scale;      /* Nanoseconds per tick, times 2^TICK_SCALE_BITS. */
    uint64_t reset_at;        /* The serial number of the latest reset of everything. */
    uint32_t meter_count;
    uint8_t meter_metrics[MAX_METERS]; /* What each of the run's meters (meters.h) measures. */
    struct process process;
    struct header_slot slots[MAX_MODULES];
} __attribute__((aligned(CACHE_LINE)));

enum { ARENA_HEADER_REF = CACHE_LINE / REF_UNIT };

/* One per distinct name in the process, never freed. */
struct name {
    uint64_t reset_at; /* The serial number of the latest reset of this name alone. */
    uint32_t hash;
    uint32_t id; /* From 1; this is the handle. */
    uint16_t length;
    uint8_t kind;
    char text[]; /* A function's has a NUL within its length, which keeps it from any region's. */
};

/* Reasons why the hot path must leave a node's stop to the general code. */
enum slow_reason {
    SLOW_ROOT = 1,
    SLOW_RECURSING = 2,
    SLOW_COVERED = 4,  /* A frame (frames.h) lies on top of it. */
    SLOW_FUNCTION = 8, /* It is not stopped by name. */
    SLOW_ASLEEP = 16,  /* A module wants to hear when it next gains a call. */
    SLOW_WATCHED = 32  /* A module wants to hear of each of its stops. */
};

#define LATEST_IS_NS (UINT64_C(1) << 63)

/* One per name and thread. At most one of its nodes is open at a time. */
struct region {
    uint64_t latest;    /* The last completed interval: ticks, or LATEST_IS_NS | nanoseconds. */
    uint64_t reentries; /* Recursive starts not yet stopped. */
    stint_ref name;
    stint_ref newest_node;
    uint32_t index; /* In order of first start. */

    /* Owner only. */
    uint32_t innermost_frame; /* 1 + the position of its latest re-entry frame, or 0. */
    struct node *current;     /* The node that was started last. */
    uint32_t name_id;
    uint16_t open_ranges; /* See stint_range_enter. */
    bool mismatch_reported;
    bool was_on_at_reset;
};

/* A node's state is its number of calls, shifted over its phase. Every change of its figures
 * passes through PHASE_CHANGING, so the state is also the node's sequence count. */
enum phase {
    PHASE_CLOSED,
    PHASE_OPEN,
    PHASE_CHANGING,
    PHASE_DETACHED /* It was open when its parent stopped, and its own stop may yet come. */
};

enum { PHASE_MASK = 3, ONE_CALL = 4 };

#define NO_PARENT UINT32_MAX
#define NEVER_TIMED UINT64_MAX /* The shortest of no intervals. */
#define UNTIMED UINT64_MAX     /* The start of a function's call that is only counted. */

/* One per call path and thread. No name occurs twice on a path. */
struct node {
    /* Owner only. */
    const char *text;
    union {
        char short_text[24]; /* Where the name fits, this copy saves a cache miss. */
        /* Of a function, and for readers too: the latest gap between timed calls, and its rest. */
        struct {
            uint32_t gap, countdown;
        };
    };
    struct region *region;
    struct node *parent;
    char *first_guess; /* At the first child to be started (guess.h). */
    char *next_guess;  /* At the sibling to be started after this one. */
    uint16_t length;
    uint8_t slow_reasons;
    bool ends_in_blank;

    uint32_t region_index;
    stint_ref older_node; /* Of the same region. */
    stint_ref extras;
    /* A number is 1 + a position in the tree's nodes, and 0 for the root. */
    uint64_t number : 22, parent_number : 22, depth : 20;

    uint64_t state;
    uint64_t started, total, shortest, longest; /* In ticks. */
} __attribute__((aligned(CACHE_LINE)));

/* A timed call of a function stands for the gap of untimed calls before it. */
struct sampling {
    uint64_t skipped_calls, skipped_ticks;
    /* For the variance: the sums of w, w * ticks and w * ticks^2, where w is gap * (gap + 1). */
    double moments[3];
};

/* What few nodes need, allocated on first use. Covered by the node's sequence count. */
struct extras {
    uint64_t recursive_calls;
    uint64_t overlaps;
    uint64_t missed_stops;
    uint64_t ticks_beside_parent; /* These take nothing from the parent's self time. */
    struct instant detached;
    struct {
        uint64_t user_at_start, system_at_start;
        uint64_t user, system;
    } cpu_ns;
    /* Durations that the program gave in seconds must not shift with the clock's calibration. */
    struct {
        uint64_t count, total, shortest, longest;
    } given_ns;
    struct sampling sampling;
    uint64_t folded_calls; /* Of a function, from paths for which there was no room. */
    /* While this was the top: calls of functions that opened no node, and the time spent measuring
     * hooks. */
    uint64_t passive_hooks, calibration_ns;
    /* Each step takes the two longest calls so far, and starts them afresh. */
    struct {
        uint64_t ticks, given_ns;
    } longest_in_earlier_steps;
    struct {
        uint64_t calls, ticks, given_ns;
    } in_earlier_steps; /* Owner only. */

    /* A reset keeps the references that follow. */
    stint_ref metered;
    stint_ref records[MAX_MODULES]; /* Each module may have one for the path. */
};

/* A thread's meters at one moment. */
struct readings {
    uint64_t valid; /* A bit for each. */
    uint64_t values[MAX_METERS];
};

/* What they counted on one path. Sums wrap around, since a reading may fall. */
struct metered {
    uint64_t missed; /* A bit for each meter that was not read at some start or stop. */
    struct meter_sums {
        uint64_t at_start, at_detach;
        uint64_t total, beside_parent;
    } of[];
};

/* Room for what one module keeps of one thread, at a fixed offset and zeroed at first. */
struct tree_slot {
    uint64_t words[32];
};

/* One per thread. Entries are complete before the counts include them. */
struct tree {
    uint32_t node_count;
    uint32_t region_count;
    struct ref_table nodes;           /* In order of creation, so parents come first. */
    struct ref_table regions;         /* In order of first start. */
    struct ref_table regions_by_name; /* By name id. */
    uint32_t lookup_slots;            /* The hash table's size, and its nodes' total distance */
    uint64_t lookup_collisions;       /* from their home slots. */
    uint64_t resets_applied;          /* Figures of a name reset since then count as zero. */
    struct readings latest_readings;
    struct pool pool;
    struct tree_slot slots[MAX_MODULES] __attribute__((aligned(CACHE_LINE)));
};

static inline enum phase stint_phase(uint64_t state)
{
    return (enum phase)(state & PHASE_MASK);
}

/* A clock that steps back gives an empty interval, not one of centuries. */
static inline uint64_t stint_elapsed(uint64_t from, uint64_t to)
{
    return (int64_t)(to - from) < 0 ? 0 : to - from;
}

/* Word by word, since readers may be looking. */
static inline void stint_zero_words(void *words, size_t bytes)
{
    for (size_t i = 0; i < bytes / sizeof(uint64_t); i++)
        STORE(((uint64_t *)words)[i], 0);
}

static inline uint64_t stint_saturating_sum(uint64_t a, uint64_t b)
{
    return a + b < a ? UINT64_MAX : a + b;
}

/* Like strchr, this leaves it to the caller to keep a constant tree constant. */
static ALWAYS_INLINE void *stint_tree_slot(const struct tree *tree, unsigned slot)
{
    return (void *)&tree->slots[slot];
}

static inline bool stint_awaits_reset(const struct arena_header *header, const struct tree *tree,
                                      const struct name *name)
{
    const uint64_t applied = ACQUIRE(tree->resets_applied);
    return LOAD(header->reset_at) > applied || LOAD(name->reset_at) > applied;
}

static inline void *stint_header_slot(const struct arena_header *header, unsigned slot)
{
    return (void *)&header->slots[slot];
}

/* Returns a module's record of a path, or null. */
static ALWAYS_INLINE void *stint_node_record(const struct node *node, unsigned slot)
{
    const struct extras *extras = stint_at(node->extras);
    return LIKELY(extras) ? stint_at(extras->records[slot]) : NULL;
}

#endif
