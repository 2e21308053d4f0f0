/* Keeps the table of the program's communicators. */
#include "modules/mpi/communicators.h"

#include "base/locks.h"
#include "format/header.h"
#include "modules/mpi/traffic.h"

static struct known_comms *known; /* LOCK_TRAFFIC guards it. */

void stint_comms_begin(const struct mpi_constants *constants)
{
    if (!stint_header())
        return;
    struct known_comms *slot = stint_header_slot(stint_header(), SLOT_OF_mpi);
    stint_lock(LOCK_TRAFFIC);
    slot->constants = *constants;
    slot->table = stint_traffic_take(MAX_COMMUNICATORS * sizeof(struct known_comm));
    known = slot->table ? slot : NULL;
    stint_unlock(LOCK_TRAFFIC);
}

static void forget(uint32_t either_key)
{
    struct known_comm *table = stint_at(known->table);
    for (uint32_t i = 0; i < known->count; i++)
        if (stint_has_key(&table[i], either_key))
            table[i].size = 0;
}

static void add(const struct known_comm *comm)
{
    struct known_comm *table = stint_at(known->table);
    uint32_t i = 0;
    while (i < known->count && table[i].size)
        i++;
    if (i == MAX_COMMUNICATORS)
        return;
    table[i] = *comm;
    known->count += i == known->count;
}

void stint_comms_set(const struct known_comm *comm)
{
    stint_lock(LOCK_TRAFFIC);
    if (known) {
        forget(comm->key);
        forget(comm->fortran_key);
        add(comm);
    }
    stint_unlock(LOCK_TRAFFIC);
}

void stint_comms_forget(uint32_t either_key)
{
    stint_lock(LOCK_TRAFFIC);
    if (known)
        forget(either_key);
    stint_unlock(LOCK_TRAFFIC);
}
