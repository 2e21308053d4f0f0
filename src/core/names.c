/* Keeps the names in a hash table that readers search while it grows. */
#include "core/names.h"

#include <stdio.h>

#include "base/locks.h"
#include "base/messages.h"
#include "base/system.h"

enum { FIRST_SLOT_COUNT = 512, SHOWN_OF_LONG_NAME = 60 };

/* An outgrown table stays mapped, since another thread may still be probing it. */
struct name_table {
    uint32_t mask;
    stint_ref slots[];
};

static struct name_table *table;
static struct ref_table names_by_id;
static struct pool name_pool;
static uint32_t name_count;

size_t stint_name_length(const char *text)
{
    return text ? strnlen(text, MAX_NAME_BYTES + 1) : 0;
}

bool stint_name_check(const char *action, const char *text, size_t length, struct key *key)
{
    if (!text || length == 0) {
        stint_error("cannot %s a region whose name is %s", action, text ? "empty" : "null");
        return false;
    }
    if (length > MAX_NAME_BYTES) {
        stint_limit_error(LIMIT_NAME_BYTES,
                          "cannot %s \"%.*s...\": a name may have %d bytes at most", action,
                          SHOWN_OF_LONG_NAME, text, MAX_NAME_BYTES);
        return false;
    }
    *key = stint_key(text, length);
    return true;
}

static stint_ref find(const struct key *key)
{
    const struct name_table *current = ACQUIRE(table);
    if (!current)
        return 0;
    for (uint32_t slot = (uint32_t)key->hash;; slot++) {
        const stint_ref ref = ACQUIRE(current->slots[slot & current->mask]);
        const struct name *name = stint_at(ref);
        if (!name || (name->hash == (uint32_t)key->hash && name->length == key->length &&
                      stint_same_bytes(name->text, key->text, key->length)))
            return ref;
    }
}

struct name *stint_name_find(const struct key *key)
{
    return stint_at(find(key));
}

const struct name *stint_name_by_id(int id)
{
    if (id < 1 || id > MAX_NAMES)
        return NULL;
    return stint_table_get(stint_own_arena(), &names_by_id, (uint32_t)id);
}

stint_ref stint_name_ref(uint32_t id)
{
    const struct key key = stint_key_of(stint_name_by_id((int)id));
    return find(&key);
}

static void insert(struct name_table *into, stint_ref ref)
{
    uint32_t slot = ((const struct name *)stint_at(ref))->hash;
    while (into->slots[slot & into->mask])
        slot++;
    PUBLISH(into->slots[slot & into->mask], ref);
}

static bool make_room(void)
{
    const uint32_t old_size = table ? table->mask + 1 : 0;
    if (name_count < old_size / 2)
        return true;
    const uint32_t size = table ? 2 * old_size : FIRST_SLOT_COUNT;
    struct name_table *grown = stint_pages_map(sizeof *grown + size * sizeof(stint_ref));
    if (!grown)
        return false;
    grown->mask = size - 1;
    for (uint32_t slot = 0; slot < old_size; slot++)
        if (table->slots[slot])
            insert(grown, table->slots[slot]);
    PUBLISH(table, grown);
    return true;
}

static stint_ref add(const struct key *key)
{
    if (name_count == MAX_NAMES || !make_room())
        return 0;
    const size_t text_bytes = key->length < NAME_READABLE ? NAME_READABLE : key->length + 1;
    const stint_ref ref = stint_pool_take(&name_pool, offsetof(struct name, text) + text_bytes);
    struct name *name = stint_at(ref);
    if (!name)
        return 0;
    name->hash = (uint32_t)key->hash;
    name->id = name_count + 1;
    name->length = (uint16_t)key->length;
    memcpy(name->text, key->text, key->length);
    if (!stint_table_set(&names_by_id, &name_pool, name->id, ref))
        return 0;
    name_count++;
    insert(table, ref);
    return ref;
}

stint_ref stint_name_intern(const struct key *key)
{
    stint_ref ref = find(key);
    if (ref)
        return ref;

    stint_lock(LOCK_NAMES);
    ref = find(key);
    if (!ref)
        ref = add(key);
    const bool full = name_count == MAX_NAMES;
    stint_unlock(LOCK_NAMES);

    if (!ref && full)
        stint_limit_error(LIMIT_NAMES, "cannot add \"%.*s\": the process has reached %d names",
                          KEY_TEXT(key), MAX_NAMES);
    else if (!ref)
        stint_limit_error(LIMIT_MEMORY, "cannot add \"%.*s\": out of memory", KEY_TEXT(key));
    return ref;
}

/* Joins two texts and returns the length. A result that is too long is cut, and ends in a hash of
 * `text`. */
static size_t join_to_fit(char *whole, size_t most, const char *prefix, const char *text)
{
    enum { ENDING_BYTES = sizeof "...#12345678" - 1 };
    const size_t length = (size_t)snprintf(whole, most + 1, "%s%s", prefix, text);
    if (length > most)
        snprintf(whole + most - ENDING_BYTES, ENDING_BYTES + 1, "...#%08x",
                 (uint32_t)stint_hash(text, strlen(text)));
    return length < most ? length : most;
}

static struct name *intern_as(const char *text, size_t length, kind_number kind)
{
    const struct key key = stint_key(text, length);
    struct name *name = length ? stint_at(stint_name_intern(&key)) : NULL;
    if (name && kind != NAME_REGION)
        STORE(name->kind, (uint8_t)kind);
    return name;
}

struct name *stint_name_adopt(const char *text, size_t length, kind_number kind)
{
    return stint_name_is_sound(text, length, kind) ? intern_as(text, length, kind) : NULL;
}

bool stint_name_is_sound(const char *text, size_t length, kind_number kind)
{
    const bool is_address = stint_kind(kind)->is_address;
    const bool is_function = is_address || stint_kind(kind)->is_function;
    return length > 0 && length <= MAX_NAME_BYTES && kind < stint_kind_count() &&
           (*text || is_address) && is_function == (memchr(text, '\0', length) != NULL);
}

struct name *stint_name_make(const char *prefix, const char *text, kind_number kind)
{
    char whole[MAX_NAME_BYTES + 1];
    return intern_as(whole, join_to_fit(whole, MAX_NAME_BYTES, prefix, text), kind);
}

struct name *stint_name_of_function(const char *text, const char *more, kind_number kind)
{
    enum { MORE_BYTES = 1024 };
    char whole[MAX_NAME_BYTES + 1];
    size_t length = join_to_fit(whole, MAX_NAME_BYTES - MORE_BYTES - 1, "", text) + 1;
    length += join_to_fit(whole + length, MORE_BYTES, "", more);
    return intern_as(whole, length, kind);
}

size_t stint_names_bytes_used(void)
{
    const struct name_table *current = ACQUIRE(table);
    return stint_pool_bytes_used(&name_pool) + (current ? current->mask * sizeof(stint_ref) : 0);
}
