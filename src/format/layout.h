/* The records in the arena. A module defines its own, and reaches them through its slots in these.
 *
 * A reader follows only references and indices, so it can work on a copy or on another mapping.
 * Fields marked "owner only" are the owning thread's short cuts, and mean nothing to a reader. */
#pragma once

#include "format/arena.h"
#include "format/kinds.h"

#define ARENA_MAGIC "StintAr"

enum {
    MAX_NAME_BYTES = 4096,
    NAME_READABLE = 32, /* This much of a name's text may be read, however short it is. */
    NAME_ID_BITS = 22,
    MAX_NAMES = (1 << NAME_ID_BITS) - 1,
    MAX_PATHS = 1 << 20, /* This limit holds for each thread. */
    MAX_DEPTH = 100000,
    MAX_MODULES = 16,
    TICK_SCALE_BITS = 32
};

enum { MAX_METERS = 32, MAX_METRICS = 64, NO_METRIC = MAX_METRICS, WALL_TIME_METRIC };

enum metric_role {
    ROLE_GPU,
    ROLE_TERM, /* It is measured only for a ratio, so the text reports leave it out. */
    ROLE_EVENT,
    METRIC_ROLES
};

enum metric_form { METRIC_COUNT, METRIC_NANOSECONDS, METRIC_RATIO, METRIC_FORMS };

/* A metric is something that is measured beside time (metrics.h). */
struct metric {
    char name[128];
    char heading[16]; /* The column's heading. If it is empty, the name serves. */
    char unit[16];
    uint8_t form, role;
    bool has_self;
    bool is_estimate;
    /* A ratio is scale * numerator / denominator. The two terms are numbers of metrics, which mean
     * nothing in a profile. */
    uint8_t numerator, denominator;
    uint32_t scale;
};

/* An instant is a moment as read from every clock that the run uses. */
struct instant {
    uint64_t ticks;
    uint64_t cpu_user_ns, cpu_system_ns;
};

enum fate {
    FATE_RUNNING, /* The process knew of no end, but it may have been killed outright. */
    FATE_SIGNAL,
    FATE_MPI_ABORT,
    FATE_EXIT,     /* It exited without MPI_Finalize. */
    FATE_REPORTED, /* Nothing is left to rescue. */
    FATE_SANITIZER,
    FATE_MPI_ERROR /* An MPI call failed under an error handler that ends the job. */
};

static inline bool stint_is_ended_by_mpi(uint32_t fate)
{
    return fate == FATE_MPI_ABORT || fate == FATE_MPI_ERROR;
}

/* This holds what a reader in another process needs to know about this one. */
struct process {
    uint64_t id;                /* This tells it from any other process. */
    uint64_t job;               /* A hash of the launcher's name for the job, or 0. */
    uint64_t began_ns, seen_ns; /* Calendar times. */
    struct instant seen;        /* The process's latest sign of life. */
    uint64_t seen_tick_scale;   /* The tick scale at that moment. */
    uint32_t rank, ranks;       /* `ranks` is 0 if it is not known. */
    uint32_t errors, warnings;
    uint32_t fate;
    int32_t code;         /* The signal, MPI_Abort's code, or MPI's error class. */
    uint32_t chunk_count; /* The number of chunks that its file should have. */
    /* This blob holds a kind, a terminated key and a terminated value for each note. */
    stint_ref notes;
    stint_ref earlier_runs; /* This blob holds a packed snapshot. */
    uint8_t is_child, has_cpu_time, has_wrappers, has_hooks;
    uint8_t lacks_chunks; /* Its live file could not grow. */
    uint8_t is_unmarked;  /* It has no call path yet, and only its samples tell what it does. */
};

/* A blob is a chain of these pieces (blob.h). */
struct blob_piece {
    stint_ref next;
    uint32_t length;
    char bytes[4088];
};

/* Each module has this much room for what it keeps of the whole process. */
struct header_slot {
    uint64_t words[8];
};

/* The header is the first record of the first chunk. */
struct arena_header {
    char magic[8];
    uint32_t version;
    uint32_t thread_count;    /* Thread numbers are below this. Not each one has a tree. */
    struct ref_table trees;   /* The trees, by thread number. */
    struct ref_table metrics; /* The metrics, by number. A metric keeps its number for good. */
    uint64_t metrics_in_run;  /* A bit for each metric that the run measures. */
    uint64_t tick_scale;      /* Nanoseconds per tick, times 2^TICK_SCALE_BITS. */
    uint64_t reset_at;        /* The serial number of the latest reset of everything. */
    uint32_t meter_count;
    uint8_t meter_metrics[MAX_METERS]; /* The metric that each meter (core/meters.h) measures. */
    struct process process;
    struct header_slot slots[MAX_MODULES];
} __attribute__((aligned(CACHE_LINE)));

enum { ARENA_HEADER_REF = CACHE_LINE / REF_UNIT };

/* The process has one of these records for each distinct name, and never frees it. */
struct name {
    uint64_t reset_at; /* The serial number of the latest reset of this name alone. */
    uint32_t hash;
    uint32_t id; /* Ids count from 1, and serve as handles. */
    uint16_t length;
    uint8_t kind;
    /* A function's name has a NUL within its length, so it never equals a region's name. */
    char text[];
};

/* These are the reasons why the hot path must leave a node's stop to the general code. */
enum slow_reason {
    SLOW_ROOT = 1,
    SLOW_RECURSING = 2,
    SLOW_COVERED = 4,  /* A frame (core/nesting.h) lies on top of it. */
    SLOW_FUNCTION = 8, /* It is not stopped by name. */
    SLOW_ASLEEP = 16,  /* A module wants to hear when it next gains a call. */
    SLOW_WATCHED = 32, /* A module wants to hear of each of its stops. */
    SLOW_RESTING = 64  /* This is like SLOW_ASLEEP, for a second module. */
};

#define LATEST_IS_NS (UINT64_C(1) << 63)

enum literal_use { FOR_START, FOR_STOP, LITERAL_USES };

/* Each thread has one region for each name that it has timed. At most one of its nodes is open at a
 * time. */
struct region {
    uint64_t latest;    /* The last completed interval: ticks, or LATEST_IS_NS | nanoseconds. */
    uint64_t reentries; /* The number of recursive starts that have not yet been stopped. */
    stint_ref name;
    stint_ref newest_node;
    uint32_t index; /* Regions are numbered in order of their first start. */

    /* The rest is owner only. */
    uint32_t innermost_frame; /* 1 + the position of its latest re-entry frame, or 0. */
    struct node *current;     /* The node that was started last. */
    uint32_t name_id;
    uint16_t open_ranges; /* The number of open ranges of this name (stint_range_enter). */
    bool mismatch_reported : 1;
    bool was_on_at_reset : 1;
    uint8_t literal_width;            /* The width of those literals that are fields. */
    uintptr_t literals[LITERAL_USES]; /* See core/literals.h. */
};

_Static_assert(sizeof(struct region) <= CACHE_LINE, "a start or a stop reads one line of it");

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
#define NEVER_TIMED UINT64_MAX /* This is `shortest` before any call has been timed. */
#define UNTIMED UINT64_MAX     /* The start of a function's call that is only counted. */

/* Each thread has one node for each call path. No name occurs twice on a path. */
struct node {
    /* The first group of fields is owner only. */
    char *first_guess; /* The guess at the first child to be started (core/interval.h). */
    const char *text;
    union {
        char short_text[24]; /* Where the name fits, this copy saves a cache miss. */
        /* A function's node has these instead, and readers may use them. They hold the latest gap
         * between timed calls, and what is left of it. */
        struct {
            uint32_t gap, countdown;
        };
    };
    struct region *region;
    struct node *parent;
    char *next_guess; /* The guess at the sibling to be started after this one. */
    uint16_t length;
    uint8_t slow_reasons;
    bool ends_in_blank;

    uint32_t region_index;
    stint_ref older_node; /* The previous node of the same region. */
    stint_ref extras;
    /* A number is 1 + a position in the tree's nodes, and 0 for the root. */
    uint64_t number : 22, parent_number : 22, depth : 20;

    uint64_t state;
    uint64_t started, total, shortest, longest; /* These are in ticks. */
} __attribute__((aligned(CACHE_LINE)));

/* A timed call of a function stands for the gap of untimed calls before it. */
struct sampling {
    uint64_t skipped_calls, skipped_ticks;
    /* The variance follows from these sums of w, w * ticks and w * ticks^2, where w is gap * (gap +
     * 1). */
    double moments[3];
};

/* Few nodes need these figures, so they are allocated on first use. The node's sequence count
 * covers them too. */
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
    uint64_t folded_calls; /* A function's calls from paths for which there was no room. */
    /* These count what happened while this node was the top: the calls of functions that opened no
     * node, and the time spent measuring the cost of hooks. */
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

/* These are the values of a thread's meters at one moment. */
struct readings {
    uint64_t valid; /* A bit for each meter that could be read. */
    uint64_t values[MAX_METERS];
};

/* This is what the meters counted on one path. Sums wrap around, since a reading may fall. */
struct metered {
    uint64_t missed; /* A bit for each meter that was not read at some start or stop. */
    struct meter_sums {
        uint64_t at_start, at_detach;
        uint64_t total, beside_parent;
    } of[];
};

/* Each module has this much room for what it keeps of one thread. It lies at a fixed offset, and is
 * zeroed at first. */
struct tree_slot {
    uint64_t words[32];
};

/* Each thread has one tree. An entry is complete before the counts include it. */
struct tree {
    uint32_t node_count;
    uint32_t region_count;
    uint32_t anchor_count;            /* So many of the regions are anchors (core/anchors.h). */
    struct ref_table nodes;           /* In order of creation, so parents come first. */
    struct ref_table regions;         /* In order of first start. */
    struct ref_table regions_by_name; /* By name id. */
    uint32_t lookup_slots;            /* The size of the hash table of nodes. */
    uint64_t lookup_collisions;       /* The nodes' total distance from their home slots. */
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

/* This zeroes word by word, since readers may be looking. */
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
