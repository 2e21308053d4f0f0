/* Finds the program's MPI, and its family. A process has at most one MPI that Stint serves. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"
#include "modules/mpi/family.h"

/* Questions about the program and the libraries that it has loaded. They take the loader's lock. */

struct loaded_file {
    int position;         /* Its place in the order of loading; the program is 0. */
    uintptr_t start, end; /* The range of its addresses. */
    const char *strings;  /* The names of the symbols and libraries that it defines or needs. */
    size_t string_bytes;
    const char *path; /* Empty for the program. */
};

/* These find a file by its position, or by an address in it. They return false if there is none.
 * The texts last as long as the file is loaded. */
EXPORT bool stint_loaded_at(int position, struct loaded_file *file);
EXPORT bool stint_loaded_around(const void *address, struct loaded_file *file);

/* Returns a symbol of the file or of the libraries that it needs, even if they were loaded
 * privately. */
EXPORT void *stint_loaded_symbol(const struct loaded_file *file, const char *name);

/* Returns the family of the MPI that the program was linked with, or that has been found since.
 * Returns null if there is none that Stint can serve. It takes no lock. */
const struct mpi_family *stint_mpi(void);

/* Serves the MPI that defines `comm_rank`, its PMPI_Comm_rank, if it can. Returns its family, or
 * null with the reason. */
EXPORT const struct mpi_family *stint_mpi_adopt(const void *comm_rank, const char **reason);

/* Finds a symbol as the program's own libraries would: in the program first, and then in this file
 * and the libraries that it needs. */
EXPORT void *stint_mpi_symbol(const char *name, const void *loaded_file);

/* Returns why MPI cannot be called now, or null if it can. It looks for an MPI that was loaded
 * late. */
const char *stint_mpi_obstacle(void);

/* Returns whether the program has no MPI, or has not started it. */
bool stint_mpi_is_absent(void);

/* A muster finds out, with no collective call, whether all ranks want a feature that needs them
 * all.
 *
 * Some program of the job may lack the wrappers, so Stint has no communicator of its own before the
 * end, and a collective call on the world could meet one of the program's. */

enum purpose { MUSTER_FOR_SYNC, MUSTER_FOR_TRACE, PURPOSES };

/* Returns true on all ranks if all call it within ten seconds of each other, and otherwise false on
 * all that call it. Call it at most once for each purpose. */
EXPORT bool stint_muster(enum purpose purpose);

/* Receives any message that a failed muster has left behind. Call it at the end of the job. */
void stint_muster_clear(void);
