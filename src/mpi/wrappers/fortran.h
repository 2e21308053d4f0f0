/* Defining Fortran wrappers. Each forwards to the profiling entry of its own binding, `real_NAME`.
 */
#ifndef STINT_WRAPPERS_FORTRAN_H
#define STINT_WRAPPERS_FORTRAN_H

#include "mpi/wrappers/rules.h"

#if defined(OPEN_MPI)
#define F08_PROFILING_PREFIX "pmpi_"
#define WRAPS_F08_WITH_BUFFER 1
#else
/* In MPICH those that take a buffer reach the C wrappers, with sections and sentinels resolved. */
#define F08_PROFILING_PREFIX "pmpir_"
#define WRAPS_F08_WITH_BUFFER 0
#endif

/* Weak in the shared library, which must load even if its MPI lacks some entry. Strong in the
 * static one, since a weak reference takes nothing out of a static MPI. */
#if defined(PIC) && !defined(STINT_NEEDS_BINDINGS)
#define REAL WEAK
#else
#define REAL EXPORT
#endif

#define FORTRAN_WRAPPER_F08(name, linkage, parameters) \
    linkage void real_##name parameters __asm__(F08_PROFILING_PREFIX #name "_"); \
    EXPORT void mpi_##name##_ parameters; \
    void mpi_##name##_ parameters

typedef void (*stint_entry)(void);

/* MPI's own definition of a symbol that a wrapper hides. */
stint_entry stint_hidden_entry(const char *symbol);

static ALWAYS_INLINE stint_entry stint_entry_or(stint_entry profiling_entry, const char *symbol)
{
    return LIKELY(profiling_entry) ? profiling_entry : stint_hidden_entry(symbol);
}

/* Open MPI 5.0 has an mpi_f08 call without a profiling entry. */
#define F08_ENTRY(name) \
    ((__typeof__(real_##name) *)stint_entry_or((stint_entry)real_##name, "mpi_" #name "_"))

/* mpif.h and module mpi, under each compiler's spelling. */
#define FORTRAN_WRAPPER_OLD(name, capitals, parameters) \
    REAL void real_##name parameters __asm__("pmpi_" #name "_"); \
    EXPORT void mpi_##name parameters __attribute__((alias("mpi_" #name "_"))); \
    EXPORT void mpi_##name##__ parameters __attribute__((alias("mpi_" #name "_"))); \
    EXPORT void MPI_##capitals parameters __attribute__((alias("mpi_" #name "_"))); \
    EXPORT void mpi_##name##_ parameters; \
    void mpi_##name##_ parameters

/* 1, as the standard says; but MPICH 4.0 returns C's indices from mpi_f08. */
int stint_f08_index_base(void);

#endif
