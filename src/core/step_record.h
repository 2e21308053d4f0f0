/* Adding steps to a record. Its bins are all of one width, a power of two, which doubles when they
 * are full. Only the record's owner calls these; readers may be looking. */
#ifndef STINT_CORE_STEP_RECORD_H
#define STINT_CORE_STEP_RECORD_H

#include "core/layout.h"

/* The bin of a step from 2 on, at a width of 2^shift. */
static inline uint64_t stint_bin_of(uint64_t step, unsigned shift)
{
    return (step - 2) >> shift;
}

/* The bins must be there, unless it is step 1. */
void stint_record_make_room(struct step_record *record, uint32_t capacity, uint64_t step);
void stint_record_slow_step(struct step_record *record, const struct one_step *step);
/* Adds the same time to each of some steps, which it must have room for. */
void stint_record_spread(struct step_record *record, uint64_t first, uint64_t last, uint64_t each);
void stint_record_zero(struct step_record *record, uint32_t capacity);
void stint_record_first_step(struct step_record *record, const struct one_step *step);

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
    struct step_bin *bins = stint_at(record->bins);
    stint_bin_add(
        &bins[stint_bin_of(step->number, record->halvings / 2)],
        &(struct step_bin){1, step->time, step->time, step->time, step->calls, step->longest});
    if (UNLIKELY(step->time > record->least_of_slowest))
        stint_record_slow_step(record, step);
}

#endif
