/* Turning functions' addresses into names.
 *
 * Ranks merge by name, so a name must not depend on which functions one rank happened to call. It
 * is made longer only where the files themselves hold another function of that name, from another
 * source line. */
#ifndef STINT_MODULES_FUNCTIONS_NAMING_H
#define STINT_MODULES_FUNCTIONS_NAMING_H

#include "format/layout.h"

/* Replaces each name, which is an address, by that of its function, followed by its source. No two
 * results have the same text, and none has that of a region. False when memory has run out. Hold no
 * lock. */
bool stint_name_functions(const struct name **names, size_t count);

/* Where a function comes from. */
struct origin {
    const char *library; /* Without its folder. */
    const char *file;    /* Null if it is not known. */
    uint64_t position;   /* Its line, or without a file its offset. */
};

/* What a name needs to stand apart. A zeroed one adds nothing. */
struct mark {
    bool has_library;
    size_t path_parts; /* From the end of the source file's path. */
    size_t number;     /* From 1, among those that nothing else tells apart. */
};

static inline bool stint_is_marked(const struct mark *mark)
{
    return mark->has_library || mark->path_parts;
}

/* Widens our mark for one more namesake. */
void stint_mark_against(struct mark *mark, const struct origin *ours, const struct origin *theirs);
/* From malloc; null when memory has run out. */
char *stint_marked_name(const char *name, const struct mark *mark, const struct origin *origin);

#endif
