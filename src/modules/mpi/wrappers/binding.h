/* How a wrapper reaches the function that it stands in front of.
 *
 * The static wrappers call MPI's profiling entry. The others lie in a library for each family of
 * MPIs, which libgptl_pmpi loads, and are told the next definition: the MPI's, or another tool's.
 */
#pragma once

#include "modules/mpi/late.h"

#ifdef STINT_LINKS_MPI
#define NEXT(wrapper, profiling_entry) (profiling_entry)
#else
#define NEXT(wrapper, profiling_entry) LATE_IN("stint_next", wrapper, #wrapper, 0)
#endif

/* Makes the wrapper of this name call `next`. Returns the wrapper, or null if there is none. */
EXPORT void *stint_bind_wrapper(const char *name, void *next, struct symbol_source mpi);
