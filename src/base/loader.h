/* How the program and this copy of the library were linked and loaded, and the loading of back
 * ends, which are libraries of their own so that no program needs what they need. */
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

/* The entry of the back end in that file, which lies beside this library, on the loader's path or
 * where it was installed. Null if there is none, with the loader's reason, which the next call
 * ends. */
void *stint_plugin_entry(const char *file, const char *entry, const char **reason);

#endif
