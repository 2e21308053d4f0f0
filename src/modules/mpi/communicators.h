/* What the arena keeps of the program's communicators, so that a reader in another process can
 * put an envelope (site.h) into words. */
#pragma once

#include "format/layout.h"

enum { MAX_COMMUNICATORS = 256, MAX_LISTED_MEMBERS = 64 };

struct known_comm {
    uint32_t key, fortran_key; /* An envelope has either. */
    uint32_t size;             /* The number of possible peers, or 0 if the entry is free. */
    uint32_t is_inter;
    char name[48];
    /* These are the peers' ranks in the world, or negative for strangers. Only a small communicator
     * has them, since MPI may take quadratic time to translate ranks. */
    int32_t world_ranks[MAX_LISTED_MEMBERS];
};

/* These values differ between MPIs. */
struct mpi_constants {
    int32_t any_source, any_tag, proc_null;
    uint32_t world, fortran_world;
};

/* The module's slot in the arena's header holds this. */
struct known_comms {
    struct mpi_constants constants;
    stint_ref table; /* It has room for MAX_COMMUNICATORS. */
    uint32_t count;
};

_Static_assert(sizeof(struct known_comms) <= sizeof(struct header_slot), "it fits its slot");

/* Call this once, after MPI_Init. Until then the next two do nothing. */
EXPORT void stint_comms_begin(const struct mpi_constants *constants);
/* This replaces the entry of the same key. A full table takes no more. */
EXPORT void stint_comms_set(const struct known_comm *comm);
EXPORT void stint_comms_forget(uint32_t either_key);

static inline bool stint_has_key(const struct known_comm *comm, uint32_t either_key)
{
    return comm->size && (comm->key == either_key || comm->fortran_key == either_key);
}
