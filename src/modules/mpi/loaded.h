/* Questions about the program and the libraries that it has loaded. They take the loader's lock. */
#ifndef STINT_MODULES_MPI_LOADED_H
#define STINT_MODULES_MPI_LOADED_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/compiler.h"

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

#endif
