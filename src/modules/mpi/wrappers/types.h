/* The sizes of datatypes. Those of the commonest are kept, which saves a call into MPI. */
#ifndef STINT_MODULES_MPI_WRAPPERS_TYPES_H
#define STINT_MODULES_MPI_WRAPPERS_TYPES_H

#include <stdint.h>
#include <string.h>

#include "base/compiler.h"
#include "modules/mpi/symbols.h"

enum { TYPE_SLOT_BITS = 8 };

struct known_type {
    MPI_Datatype type;
    MPI_Count size;
};

extern HIDDEN struct known_type stint_known_types[1 << TYPE_SLOT_BITS];

/* Once, after MPI_Init. */
void stint_types_begin(void);

static ALWAYS_INLINE struct known_type *stint_type_slot(MPI_Datatype type)
{
    uint64_t key = 0;
    memcpy(&key, &type, sizeof(MPI_Datatype));
    return &stint_known_types[key * UINT64_C(0x9e3779b97f4a7c15) >> (64 - TYPE_SLOT_BITS)];
}

/* With a count of zero the type need not be valid. */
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

#endif
