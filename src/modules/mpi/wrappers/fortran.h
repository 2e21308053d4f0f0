/* Macros that define Fortran wrappers. Each wrapper forwards its arguments untouched, within its
 * own binding. */
#pragma once

#include "modules/mpi/wrappers/rules.h"

#if defined(OPEN_MPI)
#define F08_PROFILING_PREFIX "pmpi_"
#define WRAPS_F08_WITH_BUFFER 1
#else
/* In MPICH the mpi_f08 calls that take a buffer reach the C wrappers, with array sections and
 * sentinels resolved. */
#define F08_PROFILING_PREFIX "pmpir_"
#define WRAPS_F08_WITH_BUFFER 0
#endif

/* Open MPI 6 hands over descriptors of buffers, under other names, where its compiler can. A static
 * wrapper may refer strongly only to a name that is sure to be there. */
#if defined(OPEN_MPI) && (OMPI_MAJOR_VERSION >= 6 || !defined(STINT_LINKS_MPI))
#define WRAPS_DESCRIPTORS 1
#define F08_BUFFER_LINKAGE WEAK
#else
#define WRAPS_DESCRIPTORS 0
#define F08_BUFFER_LINKAGE EXPORT
#endif

/* Defines an mpi_f08 wrapper. `linkage` applies to the profiling entry `real_NAME`: it is EXPORT,
 * or WEAK if some MPI lacks the entry. */
#define FORTRAN_WRAPPER_F08(name, linkage, parameters) \
    linkage void real_##name parameters __asm__(F08_PROFILING_PREFIX #name "_"); \
    EXPORT void mpi_##name##_ parameters; \
    void mpi_##name##_ parameters

/* Defines a wrapper for mpif.h and the module mpi, under each compiler's spelling. */
#define FORTRAN_WRAPPER_OLD(name, capitals, parameters) \
    EXPORT void real_##name parameters __asm__("pmpi_" #name "_"); \
    EXPORT void mpi_##name parameters __attribute__((alias("mpi_" #name "_"))); \
    EXPORT void mpi_##name##__ parameters __attribute__((alias("mpi_" #name "_"))); \
    EXPORT void MPI_##capitals parameters __attribute__((alias("mpi_" #name "_"))); \
    EXPORT void mpi_##name##_ parameters; \
    void mpi_##name##_ parameters

/* Returns the profiling entry, or if that is null, MPI's own definition of the symbol that a
 * wrapper hides. Open MPI 5.0 has an mpi_f08 call without a profiling entry. */
void *stint_entry_or(void *profiling_entry, const char *symbol);

#define NEXT_FORTRAN(name) NEXT(mpi_##name##_, real_##name)
#define NEXT_IF_WEAK(name) \
    NEXT(mpi_##name##_, \
         *(__typeof__(real_##name) *)stint_entry_or((void *)real_##name, "mpi_" #name "_"))

/* Returns the first index of a request in mpi_f08. The standard says 1, but MPICH 4.0 counts from
 * 0. */
int stint_f08_index_base(void);
