/* Binds a copy of libdw, and gives it the program's files. */
#include "symbols/libdw.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/key.h"

bool stint_libdw_bind(struct libdw *libdw, void *library)
{
    bool is_bound = library != NULL;
#define FIND(function) \
    is_bound = is_bound && (*(void **)&libdw->function = dlsym(library, #function));
    FOR_LIBDW_FUNCTIONS(FIND)
    return is_bound;
}

/* Maps a file if it is of that build. */
static Elf *map_if_same(const struct libdw *libdw, const char *path, uint64_t build)
{
    /* The path may come from a file, and a pipe would block. */
    struct stat status;
    const int file =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return NULL;
    Elf *elf = libdw->elf_begin(file, ELF_C_READ_MMAP, NULL);
    const bool is_mapped = elf && libdw->elf_cntl(elf, ELF_C_FDREAD) == 0;
    close(file);
    const void *id = NULL;
    const ssize_t bytes = is_mapped ? libdw->dwelf_elf_gnu_build_id(elf, &id) : 0;
    if (is_mapped && build == (bytes > 0 ? stint_hash_build_id(id, (size_t)bytes) : 0))
        return elf;
    libdw->elf_end(elf);
    return NULL;
}

/* libdw takes a file to begin at its first segment, rounded down to that one's alignment. */
static struct segment extent_of(const struct libdw *libdw, Elf *elf)
{
    struct segment extent = {0, 0};
    GElf_Phdr segment;
    for (int i = 0; libdw->gelf_getphdr(elf, i, &segment); i++) {
        if (segment.p_type == PT_LOAD && !extent.end)
            extent.start = segment.p_vaddr & -segment.p_align;
        if (segment.p_type == PT_LOAD)
            extent.end = segment.p_vaddr + segment.p_memsz;
    }
    return extent;
}

int stint_libdw_hand_over_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                               char **file_name, Elf **elf)
{
    (void)module, (void)name, (void)base, (void)file_name;
    *elf = *data;
    *data = NULL;
    return -1;
}

Dwfl_Module *stint_libdw_add_file(const struct libdw *libdw, Dwfl *session,
                                  const struct address *address, uint64_t bias)
{
    Elf *elf = map_if_same(libdw, address->path, address->build);
    /* A program is often rebuilt while its last job still runs. */
    if (!elf && STINT_USE_PROC && address->build)
        elf = map_if_same(libdw, "/proc/self/exe", address->build);
    if (!elf)
        return NULL;
    const struct segment extent = extent_of(libdw, elf);
    libdw->dwfl_report_begin_add(session);
    Dwfl_Module *module =
        libdw->dwfl_report_module(session, address->path, extent.start + bias, extent.end + bias);
    libdw->dwfl_report_end(session, NULL, NULL);
    void **data = NULL;
    GElf_Addr unused = 0;
    if (module && libdw->dwfl_module_info(module, &data, NULL, NULL, NULL, NULL, NULL, NULL))
        *data = elf;
    const bool is_readable = data && libdw->dwfl_module_getelf(module, &unused);
    /* A module that was there already has not taken the file. */
    if (!data || *data)
        libdw->elf_end(elf);
    if (data)
        *data = NULL;
    return is_readable ? module : NULL;
}

/* The linker sorts the starts of all functions into a table. Each entry is two 32-bit distances
 * from the table's header, of which the first leads to the function. */
static uint64_t start_in_table(const char *header, uint64_t size, uint64_t address, uint64_t offset)
{
    static const char usual_form[] = {1, DW_EH_PE_pcrel | DW_EH_PE_sdata4, DW_EH_PE_udata4,
                                      DW_EH_PE_datarel | DW_EH_PE_sdata4};
    enum { COUNT_AT = 8, ENTRIES_AT = 12, ENTRY_BYTES = 8 };
    if (size < ENTRIES_AT || memcmp(header, usual_form, sizeof usual_form) != 0 ||
        stint_load4(header + COUNT_AT) > (size - ENTRIES_AT) / ENTRY_BYTES)
        return 0;
    uint64_t found = 0;
    for (uint64_t low = 0, high = stint_load4(header + COUNT_AT); low < high;) {
        const uint64_t middle = (low + high) / 2;
        const int32_t distance = (int32_t)stint_load4(header + ENTRIES_AT + middle * ENTRY_BYTES);
        const uint64_t start = address + (uint64_t)(int64_t)distance;
        if (start <= offset) {
            found = start;
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return found;
}

uint64_t stint_libdw_function_start(const struct libdw *libdw, Dwfl_Module *module,
                                    uint64_t address)
{
    GElf_Addr bias = 0;
    size_t size = 0;
    Elf *elf = libdw->dwfl_module_getelf(module, &bias);
    const char *file = elf ? libdw->elf_rawfile(elf, &size) : NULL;
    GElf_Phdr segment;
    for (int i = 0; file && libdw->gelf_getphdr(elf, i, &segment); i++)
        if (segment.p_type == PT_GNU_EH_FRAME && segment.p_offset <= size &&
            segment.p_filesz <= size - segment.p_offset)
            return start_in_table(file + segment.p_offset, segment.p_filesz, segment.p_vaddr + bias,
                                  address);
    return 0;
}
