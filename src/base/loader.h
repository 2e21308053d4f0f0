/* How the program and this copy of the library were linked and loaded. */
#ifndef STINT_BASE_LOADER_H
#define STINT_BASE_LOADER_H

#include <stdbool.h>

/* Such a program must not call dlopen: a library loads, and then crashes at its first use of a
 * thread-local variable. */
bool stint_is_static_program(void);

/* Whether this copy was linked into the executable itself. */
bool stint_is_in_program(void);

/* False if dlclose can take this code away, as when a plug-in has linked the static library. */
bool stint_stays_loaded(void);

#endif
