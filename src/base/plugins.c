#include "base/plugins.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/loader.h"

static const char *path_in(const char *folder, size_t length, const char *file, char *path)
{
    snprintf(path, PATH_MAX, "%.*s/%s", (int)length, folder, file);
    return access(path, F_OK) == 0 ? path : NULL;
}

static const char *path_beside_library(const char *file, char *path)
{
    static const char in_library = 0;
    Dl_info own = {0};
    const char *slash =
        dladdr(&in_library, &own) && own.dli_fname ? strrchr(own.dli_fname, '/') : NULL;
    return slash ? path_in(own.dli_fname, (size_t)(slash - own.dli_fname), file, path) : NULL;
}

void *stint_plugin_entry(const char *file, const char *entry, const char **reason)
{
    if (stint_is_static_program()) {
        *reason = "a statically linked program cannot load it";
        return NULL;
    }
    char path[PATH_MAX];
    const char *beside = path_beside_library(file, path);
    void *library = dlopen(beside ? beside : file, RTLD_NOW | RTLD_LOCAL);
    if (!library && !beside && path_in(STINT_LIBDIR, strlen(STINT_LIBDIR), file, path))
        library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = library ? dlsym(library, entry) : NULL;
    if (!symbol)
        *reason = dlerror();
    return symbol;
}
