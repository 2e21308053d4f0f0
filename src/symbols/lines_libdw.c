/* Reads source lines and inlined calls from a file's debugging information. */
#include <stdlib.h>

#include "base/arrays.h"
#include "symbols/libdw.h"

struct stretch {
    uint64_t start, end;
    Dwarf_Die entry;
    /* A unit's stretch lists the functions that lie in it. */
    struct stretches functions;
};

void stint_stretches_free(struct stretches *units)
{
    for (size_t i = 0; i < units->count; i++)
        free(units->all[i].functions.all);
    free(units->all);
}

static int add_ranges(Dwarf_Die *entry, void *list)
{
    struct stretches *stretches = list;
    Dwarf_Addr base = 0;
    struct stretch stretch = {.entry = *entry};
    for (ptrdiff_t at = 0;
         (at = stint_libdw.dwarf_ranges(entry, at, &base, &stretch.start, &stretch.end)) > 0;) {
        struct stretch *grown = stint_with_room(stretches->all, stretches->count, sizeof *grown);
        if (!grown)
            return DWARF_CB_ABORT;
        stretches->all = grown;
        if (stretch.start > 1) /* The linker leaves 0 or 1 for code that it has dropped. */
            stretches->all[stretches->count++] = stretch;
    }
    return DWARF_CB_OK;
}

static int by_start(const void *a, const void *b)
{
    const struct stretch *first = a;
    const struct stretch *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

static void sort(struct stretches *stretches)
{
    if (stretches->all)
        qsort(stretches->all, stretches->count, sizeof *stretches->all, by_start);
    stretches->is_read = true;
}

static int holds(const void *offset, const void *candidate)
{
    const struct stretch *stretch = candidate;
    return (*(const uint64_t *)offset >= stretch->end) -
           (*(const uint64_t *)offset < stretch->start);
}

static struct stretch *stretch_at(const struct stretches *stretches, uint64_t offset)
{
    return stretches->all
               ? bsearch(&offset, stretches->all, stretches->count, sizeof *stretches->all, holds)
               : NULL;
}

static struct stretch *unit_at(struct symbol_reader *reader, uint64_t offset)
{
    if (reader && !reader->units.is_read) {
        for (Dwarf_Die *unit = NULL;
             (unit = stint_libdw.dwfl_module_nextcu(reader->module, unit, &reader->bias));)
            add_ranges(unit, &reader->units);
        sort(&reader->units);
    }
    return reader ? stretch_at(&reader->units, offset - reader->bias) : NULL;
}

const char *stint_symbols_source(const struct symbols *symbols, uint64_t offset, int *line)
{
    struct stretch *unit = unit_at(symbols->reader, offset);
    Dwarf_Line *row =
        unit ? stint_libdw.dwarf_getsrc_die(&unit->entry, offset - symbols->reader->bias) : NULL;
    *line = 0;
    return row && stint_libdw.dwarf_lineno(row, line) == 0
               ? stint_libdw.dwarf_linesrc(row, NULL, NULL)
               : NULL;
}

/* C++ gives a unit a stretch for each instance of a template, and they share one list. */
static const struct stretches *functions_of(const struct stretches *units, struct stretch *unit)
{
    for (size_t i = 0; i < units->count && !unit->functions.is_read; i++)
        if (units->all[i].entry.addr == unit->entry.addr && units->all[i].functions.is_read)
            unit = &units->all[i];
    if (!unit->functions.is_read) {
        stint_libdw.dwarf_getfuncs(&unit->entry, add_ranges, &unit->functions, 0);
        sort(&unit->functions);
    }
    return &unit->functions;
}

static const char *text_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    return stint_libdw.dwarf_formstring(stint_libdw.dwarf_attr_integrate(entry, name, &attribute));
}

static int line_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word line = 0;
    stint_libdw.dwarf_formudata(stint_libdw.dwarf_attr_integrate(entry, name, &attribute), &line);
    return (int)line;
}

/* The attribute numbers a file of its own unit, which may not be the entry's. */
static const char *file_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    Dwarf_Die unit;
    Dwarf_Files *files = NULL;
    return stint_libdw.dwarf_attr_integrate(entry, name, &attribute) &&
                   stint_libdw.dwarf_formudata(&attribute, &number) == 0 &&
                   stint_libdw.dwarf_cu_die(attribute.cu, &unit, NULL, NULL, NULL, NULL, NULL,
                                            NULL) &&
                   stint_libdw.dwarf_getsrcfiles(&unit, &files, NULL) == 0
               ? stint_libdw.dwarf_filesrc(files, number, NULL, NULL)
               : NULL;
}

static struct scope scope_of(Dwarf_Die *entry)
{
    const char *symbol = text_of(entry, DW_AT_linkage_name);
    return (struct scope){.symbol = symbol ? symbol : text_of(entry, DW_AT_name),
                          .home = file_of(entry, DW_AT_decl_file)};
}

/* Replaces an entry by its child that holds the offset. Returns false if none does. */
static bool enter_child_at(Dwarf_Die *entry, uint64_t offset)
{
    Dwarf_Die child;
    for (int is_last = stint_libdw.dwarf_child(entry, &child); !is_last;
         is_last = stint_libdw.dwarf_siblingof(&child, &child)) {
        if (stint_libdw.dwarf_haspc(&child, offset) > 0) {
            *entry = child;
            return true;
        }
    }
    return false;
}

size_t stint_symbols_scopes(const struct symbols *symbols, uint64_t offset,
                            struct scope scopes[MAX_SCOPES])
{
    struct symbol_reader *reader = symbols->reader;
    struct stretch *unit = unit_at(reader, offset);
    if (!unit)
        return 0;
    const struct stretch *function =
        stretch_at(functions_of(&reader->units, unit), offset - reader->bias);
    Dwarf_Die entry = function ? function->entry : unit->entry;
    size_t count = 1;
    scopes[0] = function ? scope_of(&entry) : (struct scope){0};
    while (function && enter_child_at(&entry, offset - reader->bias)) {
        if (stint_libdw.dwarf_tag(&entry) != DW_TAG_inlined_subroutine)
            continue;
        scopes[count - 1].file = file_of(&entry, DW_AT_call_file);
        scopes[count - 1].line = line_of(&entry, DW_AT_call_line);
        if (count == MAX_SCOPES)
            return count;
        scopes[count++] = scope_of(&entry);
    }
    scopes[count - 1].file = stint_symbols_source(symbols, offset, &scopes[count - 1].line);
    return count;
}
