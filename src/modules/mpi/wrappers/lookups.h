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

struct known_type {
    MPI_Datatype type;
    MPI_Count size;
};

extern HIDDEN struct known_type stint_known_types[1 << TYPE_SLOT_BITS];

/* Fills the cache of sizes. Call it once, after MPI_Init. */
void stint_types_begin(void);

static ALWAYS_INLINE struct known_type *stint_type_slot(MPI_Datatype type)
{
    uint64_t key = 0;
    memcpy(&key, &type, sizeof(MPI_Datatype));
    return &stint_known_types[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TYPE_SLOT_BITS)];
}

/* Returns the bytes in so many elements. With a count of zero the type need not be valid. */
static ALWAYS_INLINE uint64_t stint_bytes(MPI_Count count, MPI_Datatype type)
{
    const struct known_type *known = stint_type_slot(type);
    if (LIKELY(known->type == type && count >= 0))
        return (uint64_t)count * (uint64_t)known->size;
    MPI_Count size = 0;
    if (count > 0 && type != MPI_DATATYPE_NULL)
        PMPI_Type_size_x(type, &size);
    return size > 0 ? (uint64_t)count * (uint64_t)size : 0;
}

/* A shape is a communicator's size and the caller's place in it. Every rooted collective needs it,
 * so each thread remembers a few. */

struct shape {
    MPI_Comm comm;
    uint64_t era;
    int rank, size;
    int remote_size; /* 0 unless it is an intercommunicator. */
};

enum { SHAPES_REMEMBERED = 4 };

extern HIDDEN THREAD_LOCAL struct shape stint_shapes[SHAPES_REMEMBERED];
/* This advances when a remembered communicator is freed, since its handle may then be reused. */
extern HIDDEN uint64_t stint_shape_era;

/* Arranges to hear of freed communicators. Call it once, after MPI_Init, or only predefined
 * communicators are remembered. */
void stint_shapes_begin(void);
const struct shape *stint_learn_shape(MPI_Comm comm);

/* Returns a communicator's shape, which is valid until the thread's next call of this function. */
static ALWAYS_INLINE const struct shape *stint_shape(MPI_Comm comm)
{
    const uint64_t era = LOAD(stint_shape_era);
    for (const struct shape *shape = stint_shapes; shape < stint_shapes + SHAPES_REMEMBERED;
         shape++)
        if (LIKELY(shape->comm == comm && shape->era == era))
            return shape;
    return stint_learn_shape(comm);
}
