/* Asks the dynamic loader about the program, and opens back ends with dlopen. */
#include "base/loader.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct program {
    bool has_interpreter, holds_library;
};

/* The loader reports the program itself first, so the walk ends after one module. */
static int describe_program(struct dl_phdr_info *module, size_t size, void *description)
{
    (void)size;
    struct program *program = description;
    const uintptr_t own_offset = (uintptr_t)describe_program - module->dlpi_addr;
    for (const ElfW(Phdr) *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        program->has_interpreter |= segment->p_type == PT_INTERP;
        program->holds_library |=
            segment->p_type == PT_LOAD && own_offset - segment->p_vaddr < segment->p_memsz;
    }
    return 1;
}

static struct program main_program(void)
{
    struct program program = {false, false};
    dl_iterate_phdr(describe_program, &program);
    return program;
}

bool stint_is_static_program(void)
{
    return !main_program().has_interpreter;
}

bool stint_is_in_program(void)
{
    return main_program().holds_library;
}

/* A static program has no dynamic section. */
#ifndef __GLIBC__
extern ElfW(Dyn) _DYNAMIC[];
#endif
#pragma weak _DYNAMIC

bool stint_stays_loaded(void)
{
    if (stint_is_in_program())
        return true;
    for (const ElfW(Dyn) *entry = _DYNAMIC; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_FLAGS_1)
            return entry->d_un.d_val & DF_1_NODELETE;
    return false;
}

// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as integers.
struct dynamic_section stint_dynamic_section(const struct dl_phdr_info *file)
{
    struct dynamic_section section = {NULL, "", 0};
    for (int i = 0; i < file->dlpi_phnum; i++)
        if (file->dlpi_phdr[i].p_type == PT_DYNAMIC)
            section.entries = (const void *)(file->dlpi_addr + file->dlpi_phdr[i].p_vaddr);
    for (const ElfW(Dyn) *entry = section.entries; entry && entry->d_tag != DT_NULL; entry++) {
        const uintptr_t value = entry->d_un.d_ptr;
        /* Only some loaders turn this offset into an address. */
        if (entry->d_tag == DT_STRTAB)
            section.strings =
                (const char *)(value < file->dlpi_addr ? file->dlpi_addr + value : value);
        else if (entry->d_tag == DT_STRSZ)
            section.string_bytes = value;
    }
    return section;
}
// NOLINTEND(performance-no-int-to-ptr)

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
