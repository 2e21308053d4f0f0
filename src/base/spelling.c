#include "base/spelling.h"

enum { COMPARED = 64 };

static int folded(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

void stint_spelling_try(struct spelling *spelling, const char *word)
{
    const size_t length = least(spelling->length, COMPARED);
    size_t edits[COMPARED + 1]; /* From the word so far to each beginning of what was given. */
    for (size_t i = 0; i <= length; i++)
        edits[i] = i;
    for (const char *letter = word; *letter; letter++) {
        size_t diagonal = edits[0]++;
        for (size_t i = 1; i <= length; i++) {
            const size_t replaced = diagonal + (folded(*letter) != folded(spelling->given[i - 1]));
            diagonal = edits[i];
            edits[i] = least(replaced, least(edits[i], edits[i - 1]) + 1);
        }
    }
    /* An abbreviation is a near miss, however much it leaves out. */
    size_t same = 0;
    while (same < length && folded(word[same]) == folded(spelling->given[same]))
        same++;
    const size_t distance = same == length ? least(edits[length], 1) : edits[length];
    if (!spelling->nearest || distance < spelling->distance) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
