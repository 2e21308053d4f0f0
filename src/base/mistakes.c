#include "base/mistakes.h"

#include <stdio.h>
#include <string.h>

#include "base/locks.h"

enum {
    TEXT_BYTES = 320,
    MAX_KINDS = 64,
    LISTED_OF_A_KIND = 8,
    PRINTED_OF_A_KIND = 10,
    PRINTED_OF_A_TEXT = 3
};

static struct {
    struct kind {
        const char *format;
        unsigned printed, listed;
    } kinds[MAX_KINDS];
    struct entry {
        char text[TEXT_BYTES];
        uint64_t count;
    } entries[MAX_MISTAKES];
    size_t count;
} made;

/* Any beyond the table share its last place. */
static struct kind *kind_of(const char *format)
{
    struct kind *kind = made.kinds;
    while (kind->format && kind->format != format && kind + 1 < made.kinds + MAX_KINDS)
        kind++;
    kind->format = format;
    return kind;
}

static struct entry *entry_for(struct kind *kind, const char *text)
{
    for (struct entry *entry = made.entries; entry < made.entries + made.count; entry++)
        if (strncmp(entry->text, text, TEXT_BYTES - 1) == 0)
            return entry;
    if (made.count == MAX_MISTAKES || kind->listed == LISTED_OF_A_KIND)
        return NULL;
    kind->listed++;
    snprintf(made.entries[made.count].text, TEXT_BYTES, "%s", text);
    return &made.entries[made.count++];
}

enum verdict stint_mistake_count(const char *kind, const char *text)
{
    struct kind *known = kind_of(kind);
    struct entry *entry = entry_for(known, text);
    const uint64_t times = entry ? ++entry->count : 1;
    if (times > PRINTED_OF_A_TEXT || known->printed == PRINTED_OF_A_KIND)
        return VERDICT_COUNT_ONLY;
    known->printed++;
    return times == PRINTED_OF_A_TEXT || known->printed == PRINTED_OF_A_KIND ? VERDICT_PRINT_LAST
                                                                             : VERDICT_PRINT;
}

struct mistakes stint_mistakes(void)
{
    stint_lock(LOCK_MESSAGES);
    struct mistakes mistakes = {.count = made.count};
    for (size_t i = 0; i < made.count; i++)
        mistakes.all[i] = (struct mistake){made.entries[i].text, made.entries[i].count};
    stint_unlock(LOCK_MESSAGES);
    return mistakes;
}

void stint_mistakes_forget(void)
{
    stint_lock(LOCK_MESSAGES);
    memset(&made, 0, sizeof made);
    stint_unlock(LOCK_MESSAGES);
}
