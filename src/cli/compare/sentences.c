/* Texts that are built up piece by piece. */
#include "cli/compare/sentences.h"

#include <stdlib.h>

#include "cli/cli.h"

void add_sentence(struct sentences *sentences, char *text)
{
    sentences->all = grow(sentences->all, sentences->count, sizeof *sentences->all);
    sentences->all[sentences->count++] = text;
}

void sentences_free(struct sentences *sentences)
{
    for (size_t i = 0; i < sentences->count; i++)
        free(sentences->all[i]);
    free(sentences->all);
    *sentences = (struct sentences){NULL, 0};
}

void append_text(char **text, const char *separator, char *more)
{
    char *longer = text_of("%s%s%s", *text ? *text : "", *text ? separator : "", more);
    free(*text);
    free(more);
    *text = longer;
}
