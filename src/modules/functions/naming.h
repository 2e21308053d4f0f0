/* Turns functions' addresses into names.
 *
 * Ranks merge by name, so a name must not depend on which functions one rank happened to call. It
 * is made longer only where the files themselves hold another function of that name, from another
 * source line. */
#pragma once

#include "format/layout.h"

/* Replaces each name, which is an address, by that of its function, followed by its source. No two
 * results have the same text, and none has that of a region. Returns false if memory has run out.
 * The caller must hold no lock. */
bool stint_name_functions(const struct name **names, size_t count);

/* This says where a function comes from. */
struct origin {
    const char *library; /* The file's name, without its folder. */
    const char *file;    /* The source file, or null if it is not known. */
    uint64_t position;   /* The line, or the offset if no source file is known. */
};

/* A mark is what must be added to a name to make it unique. A zeroed mark adds nothing. */
struct mark {
    bool has_library;
    size_t path_parts; /* How many parts of the source file's path to show. */
    size_t number;     /* A count from 1, where nothing else tells functions apart. */
};

static inline bool stint_is_marked(const struct mark *mark)
{
    return mark->has_library || mark->path_parts;
}

/* Extends our mark, so that it tells our function from one more of the same name. */
void stint_mark_against(struct mark *mark, const struct origin *ours, const struct origin *theirs);
/* Returns the name with its mark, which the caller frees, or null if memory has run out. */
char *stint_marked_name(const char *name, const struct mark *mark, const struct origin *origin);
