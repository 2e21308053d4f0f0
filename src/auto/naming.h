/* Turning functions' addresses into names.
 *
 * Ranks merge by name, so a name must not depend on which functions one rank happened to call. It
 * is made longer only where the files themselves hold another function of that name, from another
 * source line. */
#ifndef STINT_AUTO_NAMING_H
#define STINT_AUTO_NAMING_H

#include "core/layout.h"

/* Replaces each name, which is an address, by that of its function, followed by its source. No two
 * results have the same text, and none has that of a region. False when memory has run out. Hold no
 * lock. */
bool stint_name_functions(const struct name **names, size_t count);

#endif
