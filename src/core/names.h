/* The process-wide table of names. Looking up takes no lock. */
#ifndef STINT_CORE_NAMES_H
#define STINT_CORE_NAMES_H

#include "core/key.h"
#include "core/layout.h"

/* Makes a key of a caller's name, or raises the error that it deserves and returns false.
 * `action` completes "cannot ...", as in "start". */
bool stint_name_check(const char *action, const char *text, size_t length, struct key *key);
/* The length of a terminated name, which may be null or far too long. */
size_t stint_name_length(const char *text);

struct name *stint_name_find(const struct key *key);
const struct name *stint_name_by_id(int id);
/* Adds the name if it is new. Returns 0 after an error. The arena must have its header. */
stint_ref stint_name_intern(const struct key *key);

size_t stint_names_bytes_used(void);

#endif
