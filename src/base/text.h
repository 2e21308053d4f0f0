/* Shows users' bytes as harmless text, the same in every locale, and does other small work on
 * text. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "base/compiler.h"

/* Decodes the character at the start of a terminated string.
 * Returns its length in bytes, or 0 if it is not well-formed UTF-8. */
size_t stint_utf8_decode(const char *text, uint32_t *character);
/* Tells whether a terminal would act on the character instead of showing it. */
bool stint_is_control(uint32_t character);

/* A glyph is the way that one character is shown: as itself, or as \xNN if it is a control or not
 * UTF-8. */
struct glyph {
    char bytes[4];
    size_t length;
    size_t columns;
};

/* Takes the next character off a terminated string that is not empty. */
struct glyph stint_next_glyph(const char **text);

size_t stint_text_columns(const char *text);
/* Writes the glyphs to a stream that the caller has to itself. Returns their columns. */
EXPORT size_t stint_put_text(FILE *out, const char *text);

/* Writes at most `most` columns of a text, and then "..." if more is left. Returns the columns
 * written. */
size_t stint_put_cut_text(FILE *out, const char *text, size_t most);

void stint_put_blanks(FILE *out, size_t count);

static inline bool stint_begins_with(const char *text, const char *beginning)
{
    return strncmp(text, beginning, strlen(beginning)) == 0;
}

/* Returns the length of the first of the beginnings that the text has, or 0. The list ends with
 * null. */
static inline size_t stint_begins_with_any(const char *text, const char *const *beginnings)
{
    for (; *beginnings; beginnings++)
        if (stint_begins_with(text, *beginnings))
            return strlen(*beginnings);
    return 0;
}

static inline const char *stint_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* This is a search for the word that a user meant. The caller sets the first two members. */
struct spelling {
    const char *given;
    size_t length;
    const char *nearest; /* Null until a word has been tried. */
    size_t distance;     /* The number of edits to the nearest word, ignoring case. */
};

void stint_spelling_try(struct spelling *spelling, const char *word);
