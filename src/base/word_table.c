/* Implements the word table by linear probing, in pages from mmap. */
#include "base/word_table.h"

#include "base/key.h"
#include "base/system.h"

enum { FIRST_SIZE = 256 };

struct word_entry {
    uint64_t key, value;
};

static struct word_entry *entry_for(const struct word_table *table, uint64_t key)
{
    for (size_t at = stint_mix(key, 0);; at++) {
        struct word_entry *entry = &table->entries[at & (table->size - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

void stint_word_table_release(struct word_table *table)
{
    stint_pages_unmap(table->entries, table->size * sizeof *table->entries);
    *table = (struct word_table){NULL, 0, 0};
}

static bool grow(struct word_table *table)
{
    const size_t size = table->size ? 2 * table->size : FIRST_SIZE;
    const struct word_table grown = {stint_pages_map(size * sizeof *grown.entries), size,
                                     table->count};
    if (!grown.entries)
        return false;
    for (size_t i = 0; i < table->size; i++)
        if (table->entries[i].key)
            *entry_for(&grown, table->entries[i].key) = table->entries[i];
    stint_word_table_release(table);
    *table = grown;
    return true;
}

uint64_t *stint_word_at(struct word_table *table, uint64_t key)
{
    if (table->count >= table->size / 2 && !grow(table))
        return NULL;
    struct word_entry *entry = entry_for(table, key);
    table->count += !entry->key;
    entry->key = key;
    return &entry->value;
}

uint64_t stint_word_get(const struct word_table *table, uint64_t key)
{
    return table->size ? entry_for(table, key)->value : 0;
}
