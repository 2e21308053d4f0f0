/* A hash table from correlation ids to tickets, with four entries in each bucket. */
#include "launches.h"

/* An entry holds the id's high half, the flag HAD_RECORD, and the ticket plus 1. The id's low half
 * chooses the bucket. */
enum { BUCKET_BITS = 16, WAYS = 4, LAP_SHIFT = GPU_TICKET_BITS + 1 };
#define HAD_RECORD (UINT64_C(1) << GPU_TICKET_BITS)

static uint64_t buckets[1 << BUCKET_BITS][WAYS];

static uint16_t laps_ago(uint64_t entry, uint32_t id)
{
    return (uint16_t)((id >> BUCKET_BITS) - (entry >> LAP_SHIFT));
}

/* Ranks the entries of a bucket. A new launch replaces the one with the highest value. */
static uint32_t expendability(uint64_t entry, uint32_t id)
{
    if (!entry)
        return UINT32_MAX - 1;
    if (laps_ago(entry, id) == 0)
        return UINT32_MAX;
    return (entry & HAD_RECORD ? 1U << 16 : 0) + laps_ago(entry, id);
}

void stint_launch_note(uint32_t id, gpu_ticket ticket)
{
    uint64_t *bucket = buckets[(uint16_t)id];
    uint64_t *place = bucket;
    for (int way = 1; way < WAYS; way++)
        if (expendability(LOAD(bucket[way]), id) > expendability(LOAD(*place), id))
            place = &bucket[way];
    STORE(*place, (uint64_t)(id >> BUCKET_BITS) << LAP_SHIFT | (ticket + 1));
}

bool stint_launch_find(uint32_t id, gpu_ticket *ticket)
{
    uint64_t *bucket = buckets[(uint16_t)id];
    for (int way = 0; way < WAYS; way++) {
        uint64_t entry = LOAD(bucket[way]);
        if (entry && laps_ago(entry, id) == 0) {
            *ticket = (entry & (HAD_RECORD - 1)) - 1;
            __atomic_compare_exchange_n(&bucket[way], &entry, entry | HAD_RECORD, false,
                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED);
            return true;
        }
    }
    return false;
}
