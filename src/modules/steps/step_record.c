/* This file holds the rarer work on a step record: taking bins, widening them, and noting slow
 * steps. */
#include "modules/steps/step_record.h"

bool stint_record_add_bins(struct step_record *record, uint32_t capacity, struct pool *pool,
                           struct bin_block *block)
{
    if (!block->start || block->records == stint_bin_stride(capacity))
        *block = (struct bin_block){stint_pool_take(pool, stint_block_bytes(capacity)), 0};
    if (block->start)
        PUBLISH(record->bins,
                block->start + block->records++ * (stint_ref)(sizeof(struct step_bin) / REF_UNIT));
    return block->start;
}

void stint_record_make_room(struct step_record *record, uint32_t capacity, uint64_t step)
{
    while (stint_bin_of(step, record->halvings / 2) >= capacity) {
        STORE(record->halvings, record->halvings + 1);
        __atomic_thread_fence(__ATOMIC_RELEASE);
        for (uint32_t i = 1; i < capacity; i++) {
            struct step_bin *bin = stint_bin_at(record, capacity, i);
            if (bin->steps)
                stint_bin_add(stint_bin_at(record, capacity, i / 2), bin);
            stint_zero_words(bin, sizeof *bin);
        }
        PUBLISH(record->halvings, record->halvings + 1);
    }
}

void stint_copy_step(struct one_step *into, const struct one_step *step)
{
    STORE(into->number, step->number);
    STORE(into->time, step->time);
    STORE(into->calls, step->calls);
    STORE(into->longest, step->longest);
}

/* Of equally slow steps, the latest is replaced first. */
static struct one_step *least_slow(struct step_record *record)
{
    struct one_step *least = record->slowest;
    for (struct one_step *step = least + 1; step < record->slowest + SLOWEST_STEPS; step++)
        if (step->time < least->time || (step->time == least->time && step->number > least->number))
            least = step;
    return least;
}

void stint_record_slow_step(struct step_record *record, const struct one_step *step)
{
    stint_copy_step(least_slow(record), step);
    record->least_of_slowest = least_slow(record)->time;
}

void stint_record_spread(struct step_record *record, uint32_t capacity, uint64_t first,
                         uint64_t last, uint64_t each)
{
    const unsigned shift = record->halvings / 2;
    for (uint64_t step = first; step <= last;) {
        const uint64_t bin = stint_bin_of(step, shift);
        const uint64_t next = ((bin + 1) << shift) + 2;
        const uint64_t count = (next <= last ? next : last + 1) - step;
        stint_bin_add(stint_bin_at(record, capacity, bin),
                      &(struct step_bin){count, count * each, each, each, 0, 0});
        step += count;
    }
}

void stint_record_zero(struct step_record *record, uint32_t capacity)
{
    for (uint32_t i = 0; record->bins && i < capacity; i++)
        stint_zero_words(stint_bin_at(record, capacity, i), sizeof(struct step_bin));
    stint_zero_words(&record->first, sizeof record->first);
    stint_zero_words(record->slowest, sizeof record->slowest);
    STORE(record->halvings, 0);
    record->least_of_slowest = 0;
}
