#include "mpi/wrappers/refusal.h"

#include <dlfcn.h>
#include <link.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The file that defines PMPI_Init for a loaded library and its dependencies, or null. */
static const char *mpi_behind(const char *library)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NOLOAD);
    void *entry = handle ? dlsym(handle, "PMPI_Init") : NULL;
    Dl_info found = {0};
    if (entry)
        dladdr(entry, &found);
    if (handle)
        dlclose(handle);
    dlerror();
    return found.dli_fname;
}

static const char *other_mpi_than(const char *own)
{
    for (const struct link_map *module = _r_debug.r_map; module; module = module->l_next) {
        const char *mpi =
            strstr(base_name(module->l_name), "mpi") ? mpi_behind(module->l_name) : NULL;
        if (mpi && strcmp(mpi, own) != 0)
            return mpi;
    }
    return NULL;
}

/* Returns whether LD_PRELOAD named the library. */
static bool remove_from_preload(const char *library)
{
    const char *list = getenv("LD_PRELOAD");
    char *kept = list ? calloc(strlen(list) + 2, 1) : NULL;
    const size_t stem = strcspn(base_name(library), ".") + 1;
    bool was_named = false;
    for (size_t length = 0; kept && *(list += strspn(list, ": "));) {
        char *entry = kept + length;
        const size_t size = strcspn(list, ": ");
        memcpy(entry, list, size);
        entry[size] = '\0';
        list += size;
        const bool is_ours = strncmp(base_name(entry), base_name(library), stem) == 0;
        was_named |= is_ours;
        if (!is_ours) {
            entry[size] = ':';
            length += size + 1;
        }
        kept[length] = '\0';
    }
    was_named = was_named && setenv("LD_PRELOAD", kept, 1) == 0;
    free(kept);
    return was_named;
}

void stint_refuse_other_mpi(char **argv)
{
    static const char anchor = 0;
    Dl_info self = {0};
    const char *own = dladdr(&anchor, &self) ? mpi_behind(self.dli_fname) : NULL;
    const char *other = own ? other_mpi_than(own) : NULL;
    if (!other)
        return;
    const bool can_go_on = argv && remove_from_preload(self.dli_fname);
    fprintf(stderr,
            "GPTL error: %s was built for %s, and the program uses %s; %s. Build Stint with the "
            "program's MPI.\n",
            base_name(self.dli_fname), base_name(own), base_name(other),
            can_go_on ? "it runs without MPI timing" : "the two cannot run together");
    if (can_go_on)
        execv("/proc/self/exe", argv);
    _exit(EXIT_FAILURE);
}
