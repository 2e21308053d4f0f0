#include "modules/functions/exclude_list.h"

#include <stdlib.h>
#include <string.h>

#define IDENTIFIER "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum { FEWEST_CALLS = 10000, LONGEST_MEAN_NS = 100, MOST_LISTED = 200, WORD_BYTES = 128 };

struct candidate {
    char word[WORD_BYTES];
    uint64_t calls;
};

/* Recursive calls count: each has its hooks. */
static bool is_small(const struct row *row)
{
    const uint64_t calls = row->stats.count[COUNT_CALLS] - row->stats.count[COUNT_FOLDED_CALLS];
    return calls >= FEWEST_CALLS && row->stats.ns[TIME_TOTAL] / calls < LONGEST_MEAN_NS;
}

/* The name as the source has it, without scope, template arguments or parameters. A shell takes it
 * as it is. */
static bool find_word(const char *name, char *word)
{
    const char *start = name;
    const char *end = name;
    for (int depth = 0; *name && (depth > 0 || !strchr("(@", *name)); name++) {
        if (depth == 0 && strchr(": ", *name))
            start = end = name + 1;
        depth += (*name == '<') - (*name == '>');
        end += depth == 0 && end == name && *name != '>';
    }
    snprintf(word, WORD_BYTES, "%.*s", (int)(end - start), start);
    const size_t length = strlen(word);
    return length > 0 && length == (size_t)(end - start) && strspn(word, IDENTIFIER) == length &&
           strcmp(word, "operator") != 0;
}

/* GCC leaves out every function whose name holds the word. */
static bool would_hide_another(const struct profile *profile, const char *word)
{
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        if (stint_kind(row->kind)->is_function && !is_small(row) &&
            strstr(stint_profile_text(profile, row->name), word))
            return true;
    }
    return false;
}

static int by_most_calls(const void *a, const void *b)
{
    const struct candidate *first = a;
    const struct candidate *second = b;
    return first->calls != second->calls ? (first->calls < second->calls ? 1 : -1)
                                         : strcmp(first->word, second->word);
}

static bool is_among(const struct candidate *listed, size_t count, const char *word)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(listed[i].word, word) == 0)
            return true;
    return false;
}

bool stint_put_exclude_list(FILE *out, const struct profile *profile)
{
    struct candidate *all = calloc(profile->regions.count + 1, sizeof *all);
    if (!all)
        return false;
    size_t count = 0;
    for (uint32_t i = 0; i < profile->regions.count; i++) {
        const struct row *row = &profile->regions.rows[i];
        if (stint_kind(row->kind)->is_function && is_small(row) &&
            find_word(stint_profile_text(profile, row->name), all[count].word))
            all[count++].calls = row->stats.count[COUNT_CALLS];
    }
    qsort(all, count, sizeof *all, by_most_calls);
    size_t listed = 0;
    for (size_t i = 0; i < count && listed < MOST_LISTED; i++) {
        if (is_among(all, listed, all[i].word) || would_hide_another(profile, all[i].word))
            continue;
        fputs(listed ? ","
                     : "\nThese functions are too small to be worth a hook. With GCC, add:\n"
                       "-finstrument-functions-exclude-function-list=",
              out);
        fputs(all[i].word, out);
        all[listed++] = all[i];
    }
    fputs(listed ? "\n" : "", out);
    free(all);
    return true;
}
