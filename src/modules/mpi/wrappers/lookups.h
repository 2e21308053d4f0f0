/* MPI's answers that the wrappers remember, since asking each time would cost as much as a clock
 * read. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"
#include "modules/mpi/symbols.h"

/* The sizes of the commonest datatypes are kept, which saves a call into MPI. */

enum { TYPE_SLOT_BITS = 8 };

struct known_types {
    MPI_Datatype types[1 << TYPE_SLOT_BITS];
    MPI_Count sizes[1 << TYPE_SLOT_BITS];
};

extern HIDDEN struct known_types stint_known_types;

/* Fills the cache of sizes. Call it once, after MPI_Init. */
void stint_types_begin(void);

static ALWAYS_INLINE size_t stint_type_slot(MPI_Datatype type)
{
    return (uint32_t)(uintptr_t)type * UINT32_C(0x9e3779b9) >> (32 - TYPE_SLOT_BITS);
}

uint64_t stint_bytes_by_asking(MPI_Count count, MPI_Datatype type);

/* Returns the bytes in so many elements. With a count of zero the type need not be valid. */
static ALWAYS_INLINE uint64_t stint_bytes(MPI_Count count, MPI_Datatype type)
{
    const size_t slot = stint_type_slot(type);
    if (LIKELY(stint_known_types.types[slot] == type) && LIKELY(count >= 0))
        return (uint64_t)count * (uint64_t)stint_known_types.sizes[slot];
    return stint_bytes_by_asking(count, type);
}

/* A shape is a communicator's size and the caller's place in it. Every rooted collective needs it,
 * so each thread remembers a few. */

struct shape {
    MPI_Comm comm;
    uint64_t era;
    int rank, size;
    int remote_size; /* 0 unless it is an intercommunicator. */
    int own_root;    /* This is the root argument by which the caller names itself. */
};

enum { SHAPES_REMEMBERED = 4 };

extern HIDDEN THREAD_LOCAL struct shape stint_shapes[SHAPES_REMEMBERED];
/* This advances when a remembered communicator is freed, since its handle may then be reused. */
extern HIDDEN uint64_t stint_shape_era;

/* Arranges to hear of freed communicators. Call it once, after MPI_Init, or only predefined
 * communicators are remembered. */
void stint_shapes_begin(void);
const struct shape *stint_search_shape(MPI_Comm comm);

static ALWAYS_INLINE bool stint_is_shape_of(const struct shape *shape, MPI_Comm comm)
{
    return LIKELY(shape->comm == comm) && LIKELY(shape->era == LOAD(stint_shape_era));
}

/* Returns a communicator's shape, which is valid until the thread's next call of this function. */
static ALWAYS_INLINE const struct shape *stint_shape(MPI_Comm comm)
{
    return stint_is_shape_of(stint_shapes, comm) ? stint_shapes : stint_search_shape(comm);
}
