/* Walks the loader's list of files, and looks symbols up in them. */
#include "modules/mpi/world.h"

#include <dlfcn.h>
#include <link.h>

#include "base/loader.h"

struct search {
    int position; /* The position that is sought, or -1 to search by the address. */
    uintptr_t address;
    struct loaded_file found;
};

static int examine(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    struct loaded_file *file = &search->found;
    *file = (struct loaded_file){file->position + 1, UINTPTR_MAX, 0, "", 0, info->dlpi_name};
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        const uintptr_t start = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type != PT_LOAD)
            continue;
        file->start = start < file->start ? start : file->start;
        file->end = start + segment->p_memsz;
    }
    const bool is_wanted = search->position < 0
                               ? search->address >= file->start && search->address < file->end
                               : search->position == file->position;
    if (is_wanted) {
        const struct dynamic_section dynamic = stint_dynamic_section(info);
        file->strings = dynamic.strings;
        file->string_bytes = dynamic.string_bytes;
    }
    return is_wanted;
}

static bool find(int position, const void *address, struct loaded_file *file)
{
    struct search search = {position, (uintptr_t)address, {.position = -1}};
    const bool is_found = dl_iterate_phdr(examine, &search);
    if (is_found)
        *file = search.found;
    return is_found;
}

bool stint_loaded_at(int position, struct loaded_file *file)
{
    return find(position, NULL, file);
}

bool stint_loaded_around(const void *address, struct loaded_file *file)
{
    return find(-1, address, file);
}

void *stint_loaded_symbol(const struct loaded_file *file, const char *name)
{
    void *handle = dlopen(*file->path ? file->path : NULL, RTLD_LAZY | RTLD_NOLOAD);
    void *symbol = handle ? dlsym(handle, name) : NULL;
    if (handle)
        dlclose(handle);
    dlerror(); /* The program must not find an error of Stint's there. */
    return symbol;
}
