/* MPI's arguments from either language, as the rules that count bytes see them. These types only
 * point at an argument: nothing is read until a rule knows that the standard does not call it
 * ignored. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"
#include "modules/mpi/symbols.h"
#include "modules/mpi/wrappers/lookups.h"

// NOLINTNEXTLINE(misc-redundant-expression): the two are the same type in most MPIs.
_Static_assert(sizeof(MPI_Fint) == sizeof(int), "Fortran's arrays of counts are read as C's");

/* Open MPI 5 has MPI 4's new calls, though it claims only MPI 3. */
#if MPI_VERSION >= 4 || (defined(OPEN_MPI) && OMPI_MAJOR_VERSION >= 5)
#define HAS_MPI_4_CALLS 1
#else
#define HAS_MPI_4_CALLS 0
#endif

/* This points at an array of handles or of statuses. */
struct array {
    const void *start;
    bool is_fortran;
};

struct counts {
    const void *start;
    bool is_large;
};

/* A collective has a block of data for each peer. The blocks may be all the same, have varied
 * counts, or have mixed types too. */
struct blocks {
    MPI_Count count;
    MPI_Datatype type;
    struct counts counts;
    struct array types;
};

static ALWAYS_INLINE struct blocks stint_same(MPI_Count count, MPI_Datatype type)
{
    return (struct blocks){.count = count, .type = type};
}

static ALWAYS_INLINE struct blocks stint_varied(struct counts counts, MPI_Datatype type)
{
    return (struct blocks){.counts = counts, .type = type};
}

static ALWAYS_INLINE struct blocks stint_mixed(struct counts counts, struct array types)
{
    return (struct blocks){.counts = counts, .types = types};
}

static ALWAYS_INLINE MPI_Request stint_request_at(struct array requests, int i)
{
    return requests.is_fortran ? PMPI_Request_f2c(((const MPI_Fint *)requests.start)[i])
                               : ((const MPI_Request *)requests.start)[i];
}

bool stint_is_fortran_in_place(const void *buffer);
bool stint_is_fortran_ignore(const void *statuses);

static ALWAYS_INLINE bool stint_is_ignored(struct array statuses)
{
    if (statuses.is_fortran)
        return stint_is_fortran_ignore(statuses.start);
    const MPI_Status *const one = MPI_STATUS_IGNORE;
    const MPI_Status *const several = MPI_STATUSES_IGNORE;
    return statuses.start == one || statuses.start == several;
}

/* Returns the status to hand to MPI: the caller's, or the wrapper's own if the caller wants
 * none. */
static ALWAYS_INLINE void *stint_status_or(struct array status, MPI_Status *own)
{
    if (!stint_is_ignored(status))
        return (void *)status.start;
    *own = (MPI_Status){0};
    return own;
}

/* A Fortran status is as large as C's, in Open MPI and in the MPICH family. */
static ALWAYS_INLINE const MPI_Status *stint_status_at(struct array statuses, int i,
                                                       MPI_Status *converted)
{
    if (!statuses.is_fortran)
        return (const MPI_Status *)statuses.start + i;
    PMPI_Status_f2c((const MPI_Fint *)statuses.start +
                        (size_t)i * (sizeof(MPI_Status) / sizeof(MPI_Fint)),
                    converted);
    return converted;
}

/* Where mpi.h shows how a status holds the count, reading it saves a call into MPI. */
static ALWAYS_INLINE uint64_t stint_status_bytes(const MPI_Status *status)
{
#if defined(OPEN_MPI)
    return status->_ucount;
#elif defined(MPICH)
    return (uint64_t)((unsigned)status->count_hi_and_cancelled >> 1) << 32 |
           (unsigned)status->count_lo;
#elif defined(SMPI_H) /* SimGrid lacks the call below. */
    return status->count;
#else
    MPI_Count bytes = 0;
    PMPI_Get_elements_x(status, MPI_BYTE, &bytes);
    return bytes > 0 ? (uint64_t)bytes : 0;
#endif
}

static ALWAYS_INLINE bool stint_was_cancelled(const MPI_Status *status)
{
    int was_cancelled = 0;
    PMPI_Test_cancelled(status, &was_cancelled);
    return was_cancelled;
}
