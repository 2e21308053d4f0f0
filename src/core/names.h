/* The process-wide table of names. Looking up takes no lock. */
#ifndef STINT_CORE_NAMES_H
#define STINT_CORE_NAMES_H

#include "base/key.h"
#include "format/layout.h"

/* Makes a key of a caller's name, or raises the error that it deserves and returns false.
 * `action` completes "cannot ...", as in "start". */
bool stint_name_check(const char *action, const char *text, size_t length, struct key *key);
/* The length of a terminated name, which may be null or far too long. */
size_t stint_name_length(const char *text);

struct name *stint_name_find(const struct key *key);
const struct name *stint_name_by_id(int id);
/* The id must be a name's. */
stint_ref stint_name_ref(uint32_t id);

static inline struct key stint_key_of(const struct name *name)
{
    return stint_key(name->text, name->length);
}

/* Adds the name if it is new. Returns 0 after an error. The arena must have its header. */
stint_ref stint_name_intern(const struct key *key);

/* The same for a name that the library makes of two texts, neither of which the program chose as
 * one. If it is too long it is cut, and ends in a hash of the whole. Null after an error. */
struct name *stint_name_make(const char *prefix, const char *text, kind_number kind);

/* For a function's name, which is a text, a NUL and some more. */
struct name *stint_name_of_function(const char *text, const char *more, kind_number kind);

/* For a name that another process made. Null if none could have, or after an error. */
struct name *stint_name_adopt(const char *text, size_t length, kind_number kind);
bool stint_name_is_sound(const char *text, size_t length, kind_number kind);

static inline const char *stint_name_more(const struct name *name)
{
    const size_t length = strlen(name->text);
    return name->text + length + (length < name->length);
}

size_t stint_names_bytes_used(void);

#endif
