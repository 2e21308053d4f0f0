/* Reads symbols with libdw. It is loaded when a function first needs a name, so
 * that no other program depends on it. */
#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/loader.h"
#include "base/messages.h"
#include "symbols/libdw.h"

struct libdw stint_libdw;
static bool is_loaded;

static void load(void)
{
    if (stint_is_static_program())
        return;
    is_loaded = stint_libdw_bind(&stint_libdw, dlopen(LIBDW_FILE, RTLD_LAZY | RTLD_LOCAL));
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
    int file = stint_libdw.dwfl_build_id_find_debuginfo(module, data, name, base, file_name, link,
                                                        checksum, found);
    for (size_t i = 0; file < 0 && link && i < COUNT_OF(places); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s%.*s%s%s", places[i].before,
                 (int)(stint_base_name(name) - name), name, places[i].after, link);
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
    static const Dwfl_Callbacks callbacks = {.find_elf = stint_libdw_hand_over_file,
                                             .find_debuginfo = find_debug_file};
    pthread_once(&once, load);
    return is_loaded ? stint_libdw.dwfl_begin(&callbacks) : NULL;
}

static bool open_file(struct symbol_reader *reader, const struct address *address)
{
    reader->session = *address->path ? begin_session() : NULL;
    if (!reader->session)
        return false;
    reader->module = stint_libdw_add_file(&stint_libdw, reader->session, address, 0);
    if (!reader->module)
        stint_libdw.dwfl_end(reader->session);
    return reader->module != NULL;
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
    const int total = stint_libdw.dwfl_module_getsymtab(symbols->reader->module);
    symbols->all = total > 0 ? calloc((size_t)total, sizeof *symbols->all) : NULL;
    if (!symbols->all)
        return;
    size_t count = 0;
    for (int i = 0; i < total; i++) {
        GElf_Sym entry;
        GElf_Addr offset = 0;
        const char *name = stint_libdw.dwfl_module_getsym_info(symbols->reader->module, i, &entry,
                                                               &offset, NULL, NULL, NULL);
        /* An undefined symbol with a value counts too: it is the stub of a library's function. */
        if (name && *name && entry.st_value && GELF_ST_TYPE(entry.st_info) == STT_FUNC)
            symbols->all[count++] = (struct symbol){offset, entry.st_size, name,
                                                    GELF_ST_BIND(entry.st_info) != STB_LOCAL};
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
            symbols.all[count++] =
                (struct symbol){entry->st_value, entry->st_size, table.names + entry->st_name,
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
    if (symbols.reader && open_file(symbols.reader, address)) {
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
    stint_libdw.dwfl_end(symbols->reader->session);
    stint_stretches_free(&symbols->reader->units);
    free(symbols->reader);
}

uint64_t stint_symbols_function_start(const struct symbols *symbols, uint64_t offset)
{
    return symbols->reader
               ? stint_libdw_function_start(&stint_libdw, symbols->reader->module, offset)
               : 0;
}
