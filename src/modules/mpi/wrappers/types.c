#include "modules/mpi/wrappers/types.h"

struct known_type stint_known_types[1 << TYPE_SLOT_BITS];

/* Only predefined ones, whose handles are never reused. Of two that share a slot, the first has it.
 */
void stint_types_begin(void)
{
    const MPI_Datatype types[] = {
        MPI_DOUBLE,   MPI_DOUBLE_PRECISION,
        MPI_INT,      MPI_INTEGER,
        MPI_BYTE,     MPI_FLOAT,
        MPI_REAL,     MPI_CHAR,
        MPI_LONG,     MPI_LONG_LONG,
        MPI_UNSIGNED, MPI_UNSIGNED_LONG,
        MPI_INT64_T,  MPI_UINT64_T,
        MPI_LOGICAL,  MPI_CHARACTER,
#ifdef MPI_REAL8
        MPI_REAL8,
#endif
    };
    for (size_t i = 0; i < sizeof types / sizeof(MPI_Datatype); i++) {
        struct known_type *slot = stint_type_slot(types[i]);
        if (!slot->size && types[i] != MPI_DATATYPE_NULL &&
            PMPI_Type_size_x(types[i], &slot->size) == MPI_SUCCESS)
            slot->type = types[i];
    }
}
