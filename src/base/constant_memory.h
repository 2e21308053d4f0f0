/* Tells which addresses hold the same bytes for as long as the process lives. They are those in the
 * read-only segments of the program, and of the libraries that were loaded with it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Looks for the segments, once. It takes the loader's lock, so hold none of the library's. */
void stint_constant_memory_find(void);

/* Returns false for any other memory, and until the segments have been found. It takes no lock. */
bool stint_is_constant(const void *bytes, size_t length);
