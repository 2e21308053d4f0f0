/* Deciding whether a call can be timed, and loading the wrappers for the program's MPI. */
#ifndef STINT_MODULES_MPI_ENTRIES_SERVE_H
#define STINT_MODULES_MPI_ENTRIES_SERVE_H

#include "modules/mpi/entries/entry.h"
#include "modules/mpi/loaded.h"

/* Gives the wrapper that times the entry and then calls `definition`; or, after one message,
 * `definition` itself. The caller may be null. */
void *stint_serve(const struct entry *entry, void *definition, const struct loaded_file *caller);

/* Whether the file defines or needs a symbol, or needs a library, with this text in its name. */
bool stint_mentions(const struct loaded_file *file, const char *text);

#endif
