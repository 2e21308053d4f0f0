/* The process-wide table of names. Looking up takes no lock. */
#pragma once

#include "base/key.h"
#include "format/layout.h"

/* Makes a key of a caller's name, or raises the error that it deserves and returns false.
 * `action` completes "cannot ...", as in "start". */
bool stint_name_check(const char *action, const char *text, size_t length, struct key *key);
/* Returns the length of a terminated name, which may be null or far too long. */
size_t stint_name_length(const char *text);

struct name *stint_name_find(const struct key *key);
const struct name *stint_name_by_id(int id);
/* Returns the reference of the name with this id, which must exist. */
stint_ref stint_name_ref(uint32_t id);

static inline struct key stint_key_of(const struct name *name)
{
    return stint_key(name->text, name->length);
}

/* Adds the name if it is new. Returns 0 after an error. The arena must have its header. */
stint_ref stint_name_intern(const struct key *key);

/* Adds a name that the library makes of a prefix and a text. A name that is too long is cut, and
 * ends in a hash. Returns null after an error. */
struct name *stint_name_make(const char *prefix, const char *text, kind_number kind);

/* Adds a function's name, which consists of a text, a NUL and a second text. */
struct name *stint_name_of_function(const char *text, const char *more, kind_number kind);

/* Adds a name that another process made. Returns null after an error, or if no process could have
 * made it. */
struct name *stint_name_adopt(const char *text, size_t length, kind_number kind);
bool stint_name_is_sound(const char *text, size_t length, kind_number kind);

static inline const char *stint_name_more(const struct name *name)
{
    const size_t length = strlen(name->text);
    return name->text + length + (length < name->length);
}

size_t stint_names_bytes_used(void);
