/* Reads symbols and source lines with libdw. It is loaded when a function first needs a name, so
 * that no other program depends on it. */
#include <dlfcn.h>
#include <elfutils/libdwfl.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/loader.h"
#include "base/messages.h"
#include "modules/functions/symbols.h"

// clang-format off
#define FOR_LIBDW_FUNCTIONS(apply) \
    apply(dwarf_getsrc_die) apply(dwarf_lineno) apply(dwarf_linesrc) apply(dwarf_ranges) \
    apply(dwfl_begin) apply(dwfl_build_id_find_debuginfo) apply(dwfl_end) apply(dwfl_module_build_id) \
    apply(dwfl_module_getsym_info) apply(dwfl_module_getsymtab) apply(dwfl_module_nextcu) \
    apply(dwfl_report_elf) apply(dwfl_report_end)
// clang-format on

static struct {
    FOR_LIBDW_FUNCTIONS(POINTER_TO)
} libdw;

static bool is_loaded;

static void load(void)
{
    if (stint_is_static_program())
        return;
    void *library = dlopen("libdw.so.1", RTLD_LAZY | RTLD_LOCAL);
    is_loaded = library != NULL;
#define FIND(function) \
    is_loaded = is_loaded && (*(void **)&libdw.function = dlsym(library, #function));
    FOR_LIBDW_FUNCTIONS(FIND)
    if (!is_loaded)
        stint_remark("only exported functions are named, since libdw cannot be loaded (%s)",
                     dlerror());
}

/* Returns the CRC-32 by which .gnu_debuglink identifies a file. */
static uint32_t checksum_of(int file)
{
    uint32_t table[256];
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xedb88320 : 0);
    }
    unsigned char bytes[8192];
    uint32_t sum = UINT32_MAX;
    off_t done = 0;
    for (ssize_t got = 0; (got = pread(file, bytes, sizeof bytes, done)) > 0; done += got)
        for (ssize_t i = 0; i < got; i++)
            sum = table[(sum ^ bytes[i]) & 0xff] ^ sum >> 8;
    return ~sum;
}

/* Looks for separate debugging information where gdb does. libdw's own search would ask a
 * debuginfod server too, and a job must not wait for the network at its end. */
static int find_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                           const char *file_name, const char *link, GElf_Word checksum,
                           char **found)
{
    static const struct {
        const char *before, *after;
    } places[] = {{"", ""}, {"", ".debug/"}, {"/usr/lib/debug", ""}};
    int file = libdw.dwfl_build_id_find_debuginfo(module, data, name, base, file_name, link,
                                                  checksum, found);
    for (size_t i = 0; file < 0 && link && file_name && i < COUNT_OF(places); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%.*s%s%s", places[i].before,
                 (int)(stint_base_name(file_name) - file_name), file_name, places[i].after, link);
        file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
        if (file >= 0 && checksum_of(file) != checksum) {
            close(file);
            file = -1;
        }
        if (file >= 0)
            *found = strdup(path);
    }
    return file;
}

/* Returns null if libdw cannot be loaded, which gives a remark the first time. */
static Dwfl *begin_session(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_debug_file};
    pthread_once(&once, load);
    return is_loaded ? libdw.dwfl_begin(&callbacks) : NULL;
}

/* A stretch is a range of addresses that belongs to one unit of compilation. */
struct stretch {
    uint64_t start, end;
    Dwarf_Die *unit;
};

struct symbol_reader {
    Dwfl *session;
    Dwfl_Module *module;
    /* These are sorted and searched here, because libdw needs an index that Clang does not
     * write. */
    struct stretch *stretches;
    size_t stretch_count;
    Dwarf_Addr bias;
    bool has_read_units;
};

static bool open_file(struct symbol_reader *reader, const char *path, uint64_t build)
{
    /* The path may come from a file, and a pipe would block. */
    struct stat status;
    reader->session = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? begin_session() : NULL;
    if (!reader->session)
        return false;
    reader->module = libdw.dwfl_report_elf(reader->session, path, path, -1, 0, true);
    libdw.dwfl_report_end(reader->session, NULL, NULL);
    const unsigned char *id = NULL;
    GElf_Addr where = 0;
    const int bytes = reader->module ? libdw.dwfl_module_build_id(reader->module, &id, &where) : 0;
    if (reader->module && build == (bytes > 0 ? stint_hash_build_id(id, (size_t)bytes) : 0))
        return true;
    libdw.dwfl_end(reader->session);
    return false;
}

/* Orders symbols by offset. Of several names for one function, the one to show comes first. */
static int by_offset(const void *a, const void *b)
{
    const struct symbol *first = a;
    const struct symbol *second = b;
    if (first->offset != second->offset)
        return first->offset < second->offset ? -1 : 1;
    if (first->is_global != second->is_global)
        return first->is_global ? -1 : 1;
    const int underscores = (int)strspn(first->name, "_") - (int)strspn(second->name, "_");
    return underscores ? underscores : strcmp(first->name, second->name);
}

static void keep_one_each(struct symbols *symbols, size_t count)
{
    qsort(symbols->all, count, sizeof *symbols->all, by_offset);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || symbols->all[i].offset != symbols->all[symbols->count - 1].offset)
            symbols->all[symbols->count++] = symbols->all[i];
}

static void read_symbols(struct symbols *symbols)
{
    const int total = libdw.dwfl_module_getsymtab(symbols->reader->module);
    symbols->all = total > 0 ? calloc((size_t)total, sizeof *symbols->all) : NULL;
    if (!symbols->all)
        return;
    size_t count = 0;
    for (int i = 0; i < total; i++) {
        GElf_Sym entry;
        GElf_Addr offset = 0;
        const char *name = libdw.dwfl_module_getsym_info(symbols->reader->module, i, &entry,
                                                         &offset, NULL, NULL, NULL);
        /* An undefined symbol with a value counts too: it is the stub of a library's function. */
        if (name && *name && entry.st_value && GELF_ST_TYPE(entry.st_info) == STT_FUNC)
            symbols->all[count++] =
                (struct symbol){offset, name, GELF_ST_BIND(entry.st_info) != STB_LOCAL};
    }
    keep_one_each(symbols, count);
}

static bool is_in_static_program(const struct address *address)
{
    struct address own;
    if (!stint_is_static_program())
        return false;
    stint_address_find((uintptr_t)is_in_static_program, &own);
    return own.build == address->build && (own.build || strcmp(own.path, address->path) == 0);
}

/* The symbol table gives a static program's functions names, but no source files. */
static struct symbols symbols_of_static_program(void)
{
    const struct symbol_table table = stint_program_symbol_table();
    struct symbols symbols = {calloc(table.count + 1, sizeof *symbols.all), 0, NULL};
    if (!symbols.all)
        return symbols;
    size_t count = 0;
    for (size_t i = 0; i < table.count; i++) {
        const Elf64_Sym *entry = &table.entries[i];
        if (entry->st_name && entry->st_value && GELF_ST_TYPE(entry->st_info) == STT_FUNC)
            symbols.all[count++] = (struct symbol){entry->st_value, table.names + entry->st_name,
                                                   GELF_ST_BIND(entry->st_info) != STB_LOCAL};
    }
    keep_one_each(&symbols, count);
    return symbols;
}

struct symbols stint_symbols_open(const struct address *address)
{
    if (is_in_static_program(address))
        return symbols_of_static_program();
    struct symbols symbols = {NULL, 0, calloc(1, sizeof *symbols.reader)};
    /* A program is often rebuilt while its last job still runs. */
    if (symbols.reader && (open_file(symbols.reader, address->path, address->build) ||
                           (STINT_USE_PROC && address->build &&
                            open_file(symbols.reader, "/proc/self/exe", address->build)))) {
        read_symbols(&symbols);
        return symbols;
    }
    free(symbols.reader);
    return (struct symbols){NULL, 0, NULL};
}

void stint_symbols_close(struct symbols *symbols)
{
    free(symbols->all);
    if (!symbols->reader)
        return;
    libdw.dwfl_end(symbols->reader->session);
    free(symbols->reader->stretches);
    free(symbols->reader);
}

static int by_start(const void *a, const void *b)
{
    const struct stretch *first = a;
    const struct stretch *second = b;
    return (first->start > second->start) - (first->start < second->start);
}

static void read_units(struct symbol_reader *reader)
{
    size_t capacity = 0;
    for (Dwarf_Die *unit = NULL;
         (unit = libdw.dwfl_module_nextcu(reader->module, unit, &reader->bias));) {
        Dwarf_Addr base = 0;
        struct stretch stretch = {0, 0, unit};
        for (ptrdiff_t at = 0;
             (at = libdw.dwarf_ranges(unit, at, &base, &stretch.start, &stretch.end)) > 0;) {
            if (reader->stretch_count == capacity) {
                struct stretch *grown =
                    realloc(reader->stretches, (2 * capacity + 16) * sizeof *grown);
                if (!grown)
                    break;
                reader->stretches = grown;
                capacity = 2 * capacity + 16;
            }
            if (stretch.start > 1) /* The linker leaves 0 or 1 for code that it has dropped. */
                reader->stretches[reader->stretch_count++] = stretch;
        }
    }
    if (reader->stretches)
        qsort(reader->stretches, reader->stretch_count, sizeof *reader->stretches, by_start);
    reader->has_read_units = true;
}

static int holds(const void *offset, const void *candidate)
{
    const struct stretch *stretch = candidate;
    return (*(const uint64_t *)offset >= stretch->end) -
           (*(const uint64_t *)offset < stretch->start);
}

const char *stint_symbols_source(const struct symbols *symbols, uint64_t offset, int *line)
{
    struct symbol_reader *reader = symbols->reader;
    *line = 0;
    if (reader && !reader->has_read_units)
        read_units(reader);
    if (!reader || !reader->stretches)
        return NULL;
    offset -= reader->bias;
    const struct stretch *stretch =
        bsearch(&offset, reader->stretches, reader->stretch_count, sizeof *stretch, holds);
    Dwarf_Line *row = stretch ? libdw.dwarf_getsrc_die(stretch->unit, offset) : NULL;
    return row && libdw.dwarf_lineno(row, line) == 0 ? libdw.dwarf_linesrc(row, NULL, NULL) : NULL;
}
