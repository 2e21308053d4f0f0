/* Adding steps to a record. Its bins are all of one width, a power of two, which doubles when they
 * are full. Only the record's owner calls these; readers may be looking. */
#ifndef STINT_MODULES_STEPS_STEP_RECORD_H
#define STINT_MODULES_STEPS_STEP_RECORD_H

#include "format/layout.h"
#include "modules/slots.h"

enum { SLOWEST_STEPS = 8, FEWEST_STEP_BINS = 16, MOST_STEP_BINS = 2048 };

#define MOST_STEPS (UINT64_C(1) << 53) /* Readers refuse more. */

/* What a region did in one step. Steps count from 1. */
struct one_step {
    uint64_t number, time, calls, longest;
};

/* Neighbouring steps, as far as the region ran in them. */
struct step_bin {
    uint64_t steps, time, least, most, calls, longest;
};

/* A region's course over the steps, on one thread. */
struct step_record {
    struct one_step pending;   /* Owner only. */
    uint64_t least_of_slowest; /* Owner only. */
    stint_ref bins;            /* From step 2 on; 0 until it has run in one of those. */
    uint32_t halvings;         /* Twice their number, and odd during one. */
    uint64_t is_in_ns;         /* Not in ticks: its times are given by the program. */
    struct one_step first, slowest[SLOWEST_STEPS];
    uint64_t to_whole_lines[5];
};

/* What the header's slot holds. */
struct process_steps {
    uint64_t count;  /* So many have ended. */
    uint32_t bins;   /* Each record has so many. */
    stint_ref whole; /* This is the record of the steps themselves. */
};

static inline struct process_steps *stint_process_steps(const struct arena_header *header)
{
    return stint_header_slot(header, SLOT_OF_steps);
}

/* The newest of a pool. */
struct bin_block {
    stint_ref start;
    uint32_t records;
};

/* What a tree's slot holds. */
struct stepper {
    uint64_t closed;          /* Later figures are in no step's record yet. */
    struct ref_table records; /* The regions have theirs here, by their index. */

    /* Only the owner uses the rest. */
    struct awake_path *awake; /* The paths that a step looks at. */
    uint32_t awake_count, capacity;
    uint32_t known_nodes;
    uint32_t bins; /* Each record has so many. */
    struct bin_block block;
    uint64_t began; /* The present step began at these ticks. */
};

static ALWAYS_INLINE struct stepper *stint_stepper(const struct tree *tree)
{
    _Static_assert(sizeof(struct stepper) <= sizeof(struct tree_slot), "it fits its slot");
    return stint_tree_slot(tree, SLOT_OF_steps);
}

/* The bin of a step from 2 on, at a width of 2^shift. */
static inline uint64_t stint_bin_of(uint64_t step, unsigned shift)
{
    return (step - 2) >> shift;
}

/* A step adds to the same bin of every record, so several records' bins are interleaved in a block.
 * Or each would be on a page of its own. */
static inline uint32_t stint_bin_stride(uint32_t capacity)
{
    return capacity <= 256 ? 8 : 2;
}

static inline size_t stint_block_bytes(uint32_t capacity)
{
    return (size_t)capacity * stint_bin_stride(capacity) * sizeof(struct step_bin);
}

static inline struct step_bin *stint_bin_at(const struct step_record *record, uint32_t capacity,
                                            uint64_t bin)
{
    return (struct step_bin *)stint_at(record->bins) + bin * stint_bin_stride(capacity);
}

/* False when memory has run
 * out. All but the first step need the bins. */
bool stint_record_add_bins(struct step_record *record, uint32_t capacity, struct pool *pool,
                           struct bin_block *block);
void stint_record_make_room(struct step_record *record, uint32_t capacity, uint64_t step);
void stint_record_slow_step(struct step_record *record, const struct one_step *step);
/* Adds the same time to each of some steps, which it must have room for. */
void stint_record_spread(struct step_record *record, uint32_t capacity, uint64_t first,
                         uint64_t last, uint64_t each);
void stint_record_zero(struct step_record *record, uint32_t capacity);
void stint_copy_step(struct one_step *into, const struct one_step *step);

static ALWAYS_INLINE void stint_bin_add(struct step_bin *bin, const struct step_bin *more)
{
    STORE(bin->least, !bin->steps || more->least < bin->least ? more->least : bin->least);
    STORE(bin->most, more->most > bin->most ? more->most : bin->most);
    STORE(bin->longest, more->longest > bin->longest ? more->longest : bin->longest);
    STORE(bin->time, bin->time + more->time);
    STORE(bin->calls, bin->calls + more->calls);
    STORE(bin->steps, bin->steps + more->steps);
}

/* For a step from 2 on. */
static ALWAYS_INLINE void stint_record_step(struct step_record *record, uint32_t capacity,
                                            const struct one_step *step)
{
    if (UNLIKELY(stint_bin_of(step->number, record->halvings / 2) >= capacity))
        stint_record_make_room(record, capacity, step->number);
    stint_bin_add(
        stint_bin_at(record, capacity, stint_bin_of(step->number, record->halvings / 2)),
        &(struct step_bin){1, step->time, step->time, step->time, step->calls, step->longest});
    if (UNLIKELY(step->time > record->least_of_slowest))
        stint_record_slow_step(record, step);
}

#endif
