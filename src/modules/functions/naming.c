/* Looks functions up in the symbol tables of their files, and gives each a name of its own. */
#include "modules/functions/naming.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/names.h"
#include "format/demangle.h"
#include "symbols/symbols.h"

struct module {
    struct address file;
    struct symbols symbols;
};

/* This is a function in any of the executables and libraries. */
struct known {
    const struct module *module;
    const struct symbol *symbol;
};

struct catalogue {
    struct module *modules;
    size_t module_count;
    struct known *by_name;
    size_t known_count;
};

struct named {
    const struct name **name;
    char *text, *source;
};

static struct module *module_of(const struct catalogue *catalogue, const struct address *address)
{
    for (struct module *module = catalogue->modules;
         module < catalogue->modules + catalogue->module_count; module++)
        if (module->file.build == address->build && strcmp(module->file.path, address->path) == 0)
            return module;
    return NULL;
}

/* Compares symbols without the endings that stint_demangle drops. */
static int by_symbol(const void *a, const void *b)
{
    const char *first = ((const struct known *)a)->symbol->name;
    const char *second = ((const struct known *)b)->symbol->name;
    const size_t length = strcspn(first, ".@");
    const size_t other_length = strcspn(second, ".@");
    if (length != other_length)
        return length < other_length ? -1 : 1;
    return strncmp(first, second, length);
}

static bool open_catalogue(struct catalogue *catalogue, const struct name **names, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        struct address address;
        if (!stint_address_parse(names[i], &address) || module_of(catalogue, &address))
            continue;
        struct module *grown =
            realloc(catalogue->modules, (catalogue->module_count + 1) * sizeof *grown);
        if (!grown)
            return false;
        catalogue->modules = grown;
        grown[catalogue->module_count] = (struct module){address, stint_symbols_open(&address)};
        total += grown[catalogue->module_count++].symbols.count;
    }
    catalogue->by_name = calloc(total + 1, sizeof *catalogue->by_name);
    if (!catalogue->by_name)
        return false;
    for (const struct module *module = catalogue->modules;
         module < catalogue->modules + catalogue->module_count; module++)
        for (size_t i = 0; i < module->symbols.count; i++)
            catalogue->by_name[catalogue->known_count++] =
                (struct known){module, &module->symbols.all[i]};
    qsort(catalogue->by_name, total, sizeof *catalogue->by_name, by_symbol);
    return true;
}

static void close_catalogue(struct catalogue *catalogue)
{
    for (size_t i = 0; i < catalogue->module_count; i++)
        stint_symbols_close(&catalogue->modules[i].symbols);
    free(catalogue->modules);
    free(catalogue->by_name);
}

static bool has_any(const char *symbol, const char *const *endings)
{
    for (; *endings; endings++)
        if (strstr(symbol, *endings))
            return true;
    return false;
}

/* The compiler splits such pieces off a function, and the hooks never see their addresses. */
static bool is_piece(const char *symbol)
{
    static const char *const endings[] = {".cold",  ".part",         ".constprop", ".isra",
                                          "._omp_", ".omp_outlined", ".resolver",  NULL};
    return has_any(symbol, endings);
}

/* An ending such as ".avx2" marks one form of a function. One that is a number, or that comes from
 * link-time optimisation, only keeps two functions' symbols apart. */
static bool is_variant(const char *symbol)
{
    static const char *const separators[] = {".lto_priv", ".llvm", ".__uniq", NULL};
    const char *ending = symbol + strcspn(symbol, ".@");
    return *ending == '.' && ending[strspn(ending, ".0123456789")] && !has_any(ending, separators);
}

static struct origin origin_of(const struct module *module, uint64_t offset)
{
    int line = 0;
    const char *file = stint_symbols_source(&module->symbols, offset, &line);
    return (struct origin){stint_base_name(module->file.path), file,
                           file ? (uint64_t)line : offset};
}

static void mark_against(struct mark *mark, struct known ours, const struct origin *origin,
                         struct known theirs)
{
    /* A C++ name with linkage means one function, however many files have a copy. */
    if (ours.symbol == theirs.symbol || is_piece(theirs.symbol->name) ||
        (ours.symbol->is_global && theirs.symbol->is_global &&
         strncmp(ours.symbol->name, "_Z", 2) == 0))
        return;
    const struct origin other = origin_of(theirs.module, theirs.symbol->offset);
    const bool is_other_form =
        (is_variant(ours.symbol->name) || is_variant(theirs.symbol->name)) &&
        strcmp(ours.symbol->name, theirs.symbol->name) != 0 &&
        (!origin->file || !other.file || strcmp(origin->file, other.file) == 0);
    if (!is_other_form)
        stint_mark_against(mark, origin, &other);
}

static struct mark mark_of(const struct catalogue *catalogue, struct known ours,
                           const struct origin *origin)
{
    const struct known *end = catalogue->by_name + catalogue->known_count;
    const struct known *theirs =
        bsearch(&ours, catalogue->by_name, catalogue->known_count, sizeof ours, by_symbol);
    while (theirs && theirs > catalogue->by_name && by_symbol(&ours, theirs - 1) == 0)
        theirs--;
    struct mark mark = {false, 0, 0};
    for (; theirs && theirs < end && by_symbol(&ours, theirs) == 0; theirs++)
        mark_against(&mark, ours, origin, *theirs);
    return mark;
}

static PRINTF_LIKE(1, 2) char *text_of(const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? NULL : text;
}

static char *qualified(const char *name, struct mark mark, const struct origin *origin)
{
    const struct key key = stint_key(name, strlen(name));
    return !stint_is_marked(&mark) && stint_name_find(&key)
               ? text_of("%s()", name)
               : stint_marked_name(name, &mark, origin);
}

static int at_offset(const void *offset, const void *candidate)
{
    const uint64_t theirs = ((const struct symbol *)candidate)->offset;
    return (*(const uint64_t *)offset > theirs) - (*(const uint64_t *)offset < theirs);
}

static struct named name_one(const struct catalogue *catalogue, const struct name **name)
{
    struct address address;
    if (!stint_address_parse(*name, &address))
        return (struct named){name, text_of("%s", (*name)->text), text_of("-")};
    const struct module *module = module_of(catalogue, &address);
    const struct symbols *symbols = &module->symbols;
    const struct symbol *symbol =
        symbols->count
            ? bsearch(&address.offset, symbols->all, symbols->count, sizeof *symbol, at_offset)
            : NULL;
    const char *raw = symbol ? symbol->name : stint_address_exported_as(&address);
    const struct origin origin = origin_of(module, address.offset);
    const char *library = origin.library;
    struct named named = {name, NULL,
                          origin.file ? text_of("%s:%" PRIu64, origin.file, origin.position)
                                      : text_of("%s", library)};

    struct mark mark = {0};
    if (symbol)
        mark = mark_of(catalogue, (struct known){module, symbol}, &origin);
    char *plain = raw ? stint_demangle(raw) : NULL;
    if (plain)
        named.text = qualified(plain, mark, &origin);
    else if (!raw)
        named.text = text_of("%s%s0x%" PRIx64, library, *library ? "+" : "", address.offset);
    free(plain);
    return named;
}

static int by_text(const void *a, const void *b)
{
    const struct named *first = a;
    const struct named *second = b;
    const int order = strcmp(first->text, second->text);
    return order ? order : strcmp(first->source, second->source);
}

static bool intern_all(struct named *all, size_t count)
{
    qsort(all, count, sizeof *all, by_text);
    for (size_t i = 0; i < count; i++) {
        const bool is_repeat = i > 0 && strcmp(all[i].text, all[i - 1].text) == 0;
        *all[i].name = is_repeat ? *all[i - 1].name
                                 : stint_name_of_function(all[i].text, all[i].source,
                                                          stint_kind_from_word("function"));
        if (!*all[i].name)
            return false;
    }
    return true;
}

bool stint_name_functions(const struct name **names, size_t count)
{
    struct catalogue catalogue = {NULL, 0, NULL, 0};
    struct named *all = calloc(count + 1, sizeof *all);
    bool ok = all && open_catalogue(&catalogue, names, count);
    for (size_t i = 0; ok && i < count; i++) {
        all[i] = name_one(&catalogue, &names[i]);
        ok = all[i].text && all[i].source;
    }
    ok = ok && intern_all(all, count);
    close_catalogue(&catalogue);
    for (size_t i = 0; all && i < count; i++) {
        free(all[i].text);
        free(all[i].source);
    }
    free(all);
    return ok;
}
