/* The program's distinct errors, and how often each was made. A mistake in a hot loop must neither
 * flood standard error nor hide the others. */
#ifndef STINT_BASE_MISTAKES_H
#define STINT_BASE_MISTAKES_H

#include <stddef.h>
#include <stdint.h>

enum { MAX_MISTAKES = 32 };

struct mistakes {
    struct mistake {
        const char *text; /* It lasts until the mistakes are forgotten. */
        uint64_t count;
    } all[MAX_MISTAKES];
    size_t count;
};

enum verdict { VERDICT_PRINT, VERDICT_PRINT_LAST, VERDICT_COUNT_ONLY };

/* Counts one, and says whether it is to be printed. Its kind is the format that made the text. Hold
 * LOCK_MESSAGES. */
enum verdict stint_mistake_count(const char *kind, const char *text);

struct mistakes stint_mistakes(void);
void stint_mistakes_forget(void);

#endif
