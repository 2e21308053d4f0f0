/* Texts that are built up piece by piece, and lists of them. */
#ifndef STINT_CLI_COMPARE_SENTENCES_H
#define STINT_CLI_COMPARE_SENTENCES_H

#include <stddef.h>

struct sentences {
    char **all;
    size_t count;
};

/* Takes over a text from malloc. */
void add_sentence(struct sentences *sentences, char *text);
void sentences_free(struct sentences *sentences);
/* Adds to a text from malloc, or to null, and frees what it adds. */
void append_text(char **text, const char *separator, char *more);

#endif
