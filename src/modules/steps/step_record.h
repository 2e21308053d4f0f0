/* A step record holds a region's steps on one thread. Its bins are all of one width, a power of
 * two, which doubles when they are full. Only the record's owner changes it, but readers may be
 * looking. */
#pragma once

#include "format/layout.h"
#include "modules/slots.h"

enum { SLOWEST_STEPS = 8, FEWEST_STEP_BINS = 16, MOST_STEP_BINS = 2048 };

#define MOST_STEPS (UINT64_C(1) << 53) /* Readers refuse more. */

/* This is what a region did in one step. Steps count from 1. */
struct one_step {
    uint64_t number, time, calls, longest;
};

/* A bin sums up those of some neighbouring steps in which the region ran. */
struct step_bin {
    uint64_t steps, time, least, most, calls, longest;
};

/* Each thread has one of these for each region. */
struct step_record {
    struct one_step pending;   /* Only the owner uses this. */
    uint64_t least_of_slowest; /* Only the owner uses this. */
    stint_ref bins;            /* They begin with step 2, and are taken when first needed. */
    uint32_t halvings;         /* Twice the times that bins were merged; odd meanwhile. */
    uint64_t is_in_ns;         /* The program gives its times, so they are not in ticks. */
    struct one_step first, slowest[SLOWEST_STEPS];
    uint64_t to_whole_lines[5];
};

/* The module keeps this in its slot of the arena's header. */
struct process_steps {
    uint64_t count;  /* So many steps have ended. */
    uint32_t bins;   /* Each record has so many bins. */
    stint_ref whole; /* This is the record of the steps themselves. */
};

static inline struct process_steps *stint_process_steps(const struct arena_header *header)
{
    return stint_header_slot(header, SLOT_OF_steps);
}

/* This is the block from which a pool's next record gets its bins. */
struct bin_block {
    stint_ref start;
    uint32_t records;
};

/* The module keeps this in its slot of each tree. */
struct stepper {
    uint64_t closed;          /* The thread has recorded so many steps. */
    struct ref_table records; /* It has each region's record, by the region's index. */

    /* Only the owner uses the rest. */
    struct awake_path *awake; /* The paths that a step looks at. */
    uint32_t awake_count, capacity;
    uint32_t known_nodes;
    uint32_t bins; /* Each record has so many bins. */
    struct bin_block block;
    uint64_t began; /* The present step began at these ticks. */
};

static ALWAYS_INLINE struct stepper *stint_stepper(const struct tree *tree)
{
    _Static_assert(sizeof(struct stepper) <= sizeof(struct tree_slot), "it fits its slot");
    return stint_tree_slot(tree, SLOT_OF_steps);
}

/* Returns the bin of a step from 2 on, at a width of 2^shift. */
static inline uint64_t stint_bin_of(uint64_t step, unsigned shift)
{
    return (step - 2) >> shift;
}

/* A step adds to the same bin of every record, so several records' bins are interleaved in a block.
 * Otherwise each would be on a page of its own. */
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

/* Gives a record its bins, which all steps but the first need. Returns false when memory has run
 * out. */
bool stint_record_add_bins(struct step_record *record, uint32_t capacity, struct pool *pool,
                           struct bin_block *block);
void stint_record_make_room(struct step_record *record, uint32_t capacity, uint64_t step);
void stint_record_slow_step(struct step_record *record, const struct one_step *step);
/* Adds the same time to each of some steps. The record must have room for them. */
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

/* Adds a step other than the first to a record that has bins. */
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
