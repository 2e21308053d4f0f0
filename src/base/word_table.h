/* A hash table from words to words, which grows without malloc. A zeroed one is empty. */
#ifndef STINT_BASE_WORD_TABLE_H
#define STINT_BASE_WORD_TABLE_H

#include <stddef.h>
#include <stdint.h>

struct word_table {
    struct word_entry *entries;
    size_t size, count;
};

/* The value under a key other than 0, which is 0 at first; null when memory has run out. The place
 * is good until the next call. */
uint64_t *stint_word_at(struct word_table *table, uint64_t key);
/* The same value, but with no entry made for it. */
uint64_t stint_word_get(const struct word_table *table, uint64_t key);
void stint_word_table_release(struct word_table *table);

#endif
