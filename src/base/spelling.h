/* Guessing which word was meant. */
#ifndef STINT_BASE_SPELLING_H
#define STINT_BASE_SPELLING_H

#include <stddef.h>

/* Begin with the first two set. */
struct spelling {
    const char *given;
    size_t length;
    const char *nearest; /* Null until a word has been tried. */
    size_t distance;     /* The edits that lead to it. Case counts for nothing. */
};

void stint_spelling_try(struct spelling *spelling, const char *word);

#endif
