/* Tells how the program and this copy of the library were linked, and loads back ends. Back ends
 * are libraries of their own, so that a program does not depend on what they need. */
#pragma once

#include <link.h>
#include <stdbool.h>
#include <stddef.h>

/* A statically linked program must not call dlopen: a library loads, and then crashes at its first
 * use of a thread-local variable. */
bool stint_is_static_program(void);

/* Tells whether this copy was linked into the executable itself. */
bool stint_is_in_program(void);

/* Returns false if dlclose can take this code away, as when a plug-in has linked the static
 * library. */
bool stint_stays_loaded(void);

struct dynamic_section {
    const ElfW(Dyn) * entries; /* This is null if the file has none, as in a static program. */
    const char *strings;
    size_t string_bytes;
};

struct dynamic_section stint_dynamic_section(const struct dl_phdr_info *file);

/* Loads a back end and returns its entry. The file may lie beside this library, on the loader's
 * path or where it was installed. On failure this returns null and gives the loader's reason, which
 * is valid until the next call. */
void *stint_plugin_entry(const char *file, const char *entry, const char **reason);
