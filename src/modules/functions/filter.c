/* Applies the user's rules to functions, and remembers the decisions for each executable or
 * library. */
#include "modules/functions/filter.h"

#include <stdlib.h>
#include <string.h>

#include "base/messages.h"
#include "base/word_table.h"
#include "format/demangle.h"
#include "symbols/symbols.h"

enum { UNDECIDED, ADMITTED, REFUSED };

/* These are the decisions for one file. They never change once they are in the list, so readers
 * need no lock. Two threads may each add an entry for the same file. */
struct decisions {
    const struct decisions *next;
    struct address file;
    struct word_table by_offset;
    bool has_symbols, admits_unnamed;
};

static struct rules rules = {.depth = UINT32_MAX};
static const struct decisions *newest;

void stint_filter_read(void)
{
    rules = stint_rules_read();
}

uint32_t stint_filter_depth(void)
{
    return rules.depth;
}

static bool admits(const char *library, const char *file, const char *symbol)
{
    /* A plain symbol is not demangled: without libdw this runs at a function's first call, which
     * may be within the program's own malloc. */
    const bool is_plain = symbol && *symbol != '_' && !strpbrk(symbol, ".@");
    char *name = symbol && !is_plain && rules.needs_names ? stint_demangle(symbol) : NULL;
    const bool is_admitted = stint_rules_admit(
        &rules, &(struct subject){library, file, symbol, is_plain ? symbol : name});
    free(name);
    return is_admitted;
}

static void decide_all(struct decisions *decisions)
{
    struct symbols symbols = stint_symbols_open(&decisions->file);
    bool has_sources = false;
    for (size_t i = 0; i < symbols.count; i++) {
        const struct symbol *symbol = &symbols.all[i];
        int line = 0;
        const char *file =
            rules.needs_files ? stint_symbols_source(&symbols, symbol->offset, &line) : NULL;
        uint64_t *decision = stint_word_at(&decisions->by_offset, symbol->offset);
        if (decision)
            *decision = admits(decisions->file.path, file, symbol->name) ? ADMITTED : REFUSED;
        has_sources |= file != NULL;
    }
    decisions->has_symbols = symbols.count > 0;
    stint_symbols_close(&symbols);
    if (rules.needs_files && !has_sources)
        stint_remark(
            "filters by file match nothing in %s: that takes libdw, and code compiled with -g",
            stint_base_name(decisions->file.path));
}

static const struct decisions *decisions_for(const struct address *address)
{
    for (const struct decisions *known = ACQUIRE(newest); known; known = known->next)
        if (known->file.build == address->build && strcmp(known->file.path, address->path) == 0)
            return known;
    struct decisions *decisions = calloc(1, sizeof *decisions);
    if (!decisions)
        return NULL;
    decisions->file = *address;
    decisions->admits_unnamed = admits(address->path, NULL, NULL);
    if (rules.needs_names || rules.needs_files)
        decide_all(decisions);
    while (!__atomic_compare_exchange_n(&newest, &decisions->next, decisions, false,
                                        __ATOMIC_RELEASE, __ATOMIC_RELAXED))
        continue;
    return decisions;
}

bool stint_filter_admits(const struct address *address)
{
    const struct decisions *decisions = rules.count ? decisions_for(address) : NULL;
    if (!decisions)
        return true;
    if (!decisions->has_symbols && rules.needs_names) {
        const char *symbol = stint_address_exported_as(address);
        return symbol ? admits(address->path, NULL, symbol) : decisions->admits_unnamed;
    }
    const uint64_t decision = stint_word_get(&decisions->by_offset, address->offset);
    return decision == UNDECIDED ? decisions->admits_unnamed : decision == ADMITTED;
}
