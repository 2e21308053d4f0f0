/* Looks addresses up in their files, and remembers the answers. */
#include "symbols/places.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/arrays.h"
#include "base/key.h"
#include "base/locks.h"
#include "base/text.h"
#include "base/word_table.h"
#include "format/demangle.h"
#include "symbols/symbols.h"

struct open_file {
    struct open_file *next;
    uint64_t key;
    struct symbols symbols;
};

/* LOCK_SYMBOLS guards all of these. The tables lead from a hash to a position in `kept`, plus 1. */
static struct open_file *open_files;
static struct word_table texts, places;
static void **kept;
static size_t kept_count;

static void *recall(const struct word_table *table, uint64_t key)
{
    const uint64_t position = stint_word_get(table, key | 1);
    return position ? kept[position - 1] : NULL;
}

/* Takes over a block from malloc, which may be null. Returns it, or null if memory has run out. */
static void *remember(struct word_table *table, uint64_t key, void *block)
{
    void **grown = stint_with_room(kept, kept_count, sizeof *kept);
    kept = grown ? grown : kept;
    uint64_t *position = grown && block ? stint_word_at(table, key | 1) : NULL;
    if (!position) {
        free(block);
        return NULL;
    }
    kept[kept_count] = block;
    *position = ++kept_count;
    return block;
}

static const char *lasting(const char *text)
{
    const uint64_t key = stint_hash(text, strlen(text));
    const char *known = recall(&texts, key);
    return known && strcmp(known, text) == 0 ? known : remember(&texts, key, strdup(text));
}

static const struct symbols *symbols_of(const struct address *address, uint64_t key)
{
    for (const struct open_file *file = open_files; file; file = file->next)
        if (file->key == key)
            return &file->symbols;
    struct open_file *file = malloc(sizeof *file);
    if (!file)
        return NULL;
    *file = (struct open_file){open_files, key, stint_symbols_open(address)};
    open_files = file;
    return &file->symbols;
}

static const struct symbol *last_symbol_up_to(const struct symbols *symbols, uint64_t offset)
{
    size_t low = 0;
    for (size_t high = symbols->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (symbols->all[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &symbols->all[low - 1] : NULL;
}

static const char *demangled(const char *symbol)
{
    char *name = stint_demangle(symbol);
    const char *result = name ? lasting(name) : NULL;
    free(name);
    return result;
}

static const char *function_at(const struct symbols *symbols, const struct address *address)
{
    const struct symbol *symbol = last_symbol_up_to(symbols, address->offset);
    if (symbol && address->offset - symbol->offset < symbol->size)
        return demangled(symbol->name);
    const uint64_t start = stint_symbols_function_start(symbols, address->offset);
    /* Assembly code may give a symbol no size. */
    if (symbol && !symbol->size && symbol->offset == start)
        return demangled(symbol->name);
    const char *exported = symbols->count ? NULL : stint_address_exported_within(address);
    if (exported && *exported)
        return demangled(exported);
    char name[sizeof address->path + 32];
    const char *library = stint_base_name(address->path);
    if (start)
        snprintf(name, sizeof name, "%s+0x%" PRIx64, library, start);
    else
        snprintf(name, sizeof name, "(code in %s)", *library ? library : "no file");
    return lasting(name);
}

/* Nobody mends the C library, and its lines take some 15 MB to unpack. */
static bool is_c_library(const char *library)
{
    static const char *const names[] = {"libc.so", "libm.so", "libmvec.so", "ld-linux", NULL};
    return stint_begins_with_any(library, names);
}

static bool is_system_header(const char *file)
{
    static const char *const folders[] = {"/usr/include/", "/usr/lib/", "/usr/lib64/", NULL};
    return file && (stint_begins_with_any(file, folders) || strstr(file, "/include/c++/") ||
                    strstr(file, "/lib/gcc/") || strstr(file, "/lib/clang/"));
}

static bool add_frame(struct code_place *place, const char *function, const struct scope *scope)
{
    char source[1024] = "";
    if (scope->file && scope->line > 0)
        snprintf(source, sizeof source, "%s:%d", scope->file, scope->line);
    const struct code_frame frame = {function, lasting(scope->home ? scope->home : ""),
                                     lasting(source)};
    place->frames[place->frame_count++] = frame;
    return frame.function && frame.home && frame.source;
}

static struct code_place *look_up(const struct symbols *symbols, const struct address *address)
{
    struct scope scopes[MAX_SCOPES] = {{0}};
    const char *library = lasting(stint_base_name(address->path));
    const size_t count = !library || is_c_library(library)
                             ? 0
                             : stint_symbols_scopes(symbols, address->offset, scopes);
    struct code_place *place = calloc(1, sizeof *place + (count + 1) * sizeof *place->frames);
    bool ok = place && library && add_frame(place, function_at(symbols, address), &scopes[0]);
    for (size_t i = 1; ok && i < count; i++)
        if (scopes[i].symbol && *scopes[i].symbol && !is_system_header(scopes[i].home))
            ok = add_frame(place, demangled(scopes[i].symbol), &scopes[i]);
    if (!ok) {
        free(place);
        return NULL;
    }
    place->library = library;
    return place;
}

const struct code_place *stint_place_of(const struct address *address)
{
    const uint64_t file =
        stint_mix(stint_hash(address->path, strlen(address->path)), address->build);
    const uint64_t key = stint_mix(file, address->offset);
    stint_lock(LOCK_SYMBOLS);
    const struct code_place *place = recall(&places, key);
    const struct symbols *symbols = place ? NULL : symbols_of(address, file);
    if (symbols)
        place = remember(&places, key, look_up(symbols, address));
    stint_unlock(LOCK_SYMBOLS);
    return place;
}

const char *stint_lasting_text(const char *text)
{
    stint_lock(LOCK_SYMBOLS);
    const char *copy = lasting(text);
    stint_unlock(LOCK_SYMBOLS);
    return copy;
}

void stint_places_close_files(void)
{
    stint_lock(LOCK_SYMBOLS);
    while (open_files) {
        struct open_file *file = open_files;
        open_files = file->next;
        stint_symbols_close(&file->symbols);
        free(file);
    }
    stint_unlock(LOCK_SYMBOLS);
}
