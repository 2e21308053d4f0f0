#include "modules/functions/libdw.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/loader.h"
#include "base/messages.h"
#include "modules/functions/address.h"

struct libdw stint_libdw;
static bool is_loaded;

static void load(void)
{
    if (stint_is_static_program())
        return;
    void *library = dlopen("libdw.so.1", RTLD_LAZY | RTLD_LOCAL);
    is_loaded = library != NULL;
#define FIND(function) \
    is_loaded = is_loaded && (*(void **)&stint_libdw.function = dlsym(library, #function));
    FOR_LIBDW_FUNCTIONS(FIND)
    if (!is_loaded)
        stint_remark("only exported functions are named, since libdw cannot be loaded (%s)",
                     dlerror());
}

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

/* Where gdb looks. libdw's own search would ask a debuginfod server too, and a job must not wait on
 * the network at its end. */
static int find_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                           const char *file_name, const char *link, GElf_Word checksum,
                           char **found)
{
    static const struct {
        const char *before, *after;
    } places[] = {{"", ""}, {"", ".debug/"}, {"/usr/lib/debug", ""}};
    int file = stint_libdw.dwfl_build_id_find_debuginfo(module, data, name, base, file_name, link,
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

Dwfl *stint_libdw_begin(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = find_debug_file};
    pthread_once(&once, load);
    return is_loaded ? stint_libdw.dwfl_begin(&callbacks) : NULL;
}
