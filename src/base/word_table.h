/* A hash table from words to words, which grows without malloc. A zeroed one is empty. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct word_table {
    struct word_entry *entries;
    size_t size, count;
};

/* Returns the place of the value under a key, or null when memory has run out. The key must not be
 * 0, and a new value is 0. The place is valid until the next call. */
uint64_t *stint_word_at(struct word_table *table, uint64_t key);
/* Returns the value under a key, or 0, without making an entry for it. */
uint64_t stint_word_get(const struct word_table *table, uint64_t key);
void stint_word_table_release(struct word_table *table);
