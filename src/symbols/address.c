/* Converts between a function's address in memory and its file and offset, by asking the loader. */
#include "symbols/address.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

#include "core/names.h"

// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as integers.

uint64_t stint_hash_build_id(const void *id, size_t bytes)
{
    return stint_hash(id, bytes) | 1;
}

static size_t padded(size_t bytes, size_t alignment)
{
    return (bytes + alignment - 1) / alignment * alignment;
}

/* Returns the hash of the build id among a segment's ELF notes, or 0 if there is none. */
static uint64_t build_in(const char *notes, size_t size, size_t alignment)
{
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        const size_t content = padded(at + sizeof *note + note->n_namesz, alignment);
        at = padded(content + note->n_descsz, alignment);
        if (at <= size && note->n_type == NT_GNU_BUILD_ID && note->n_namesz == 4 &&
            memcmp(note + 1, "GNU", 4) == 0)
            return stint_hash_build_id(notes + content, note->n_descsz);
    }
    return 0;
}

static void find_path(const char *loaded_as, char *path, size_t size)
{
    if (!*loaded_as) {
        const ssize_t length = STINT_USE_PROC ? readlink("/proc/self/exe", path, size - 1) : -1;
        path[length > 0 ? length : 0] = '\0';
        loaded_as = (const char *)getauxval(AT_EXECFN);
        if (length > 0 || !loaded_as)
            return;
    }
    const size_t length = *loaded_as != '/' && getcwd(path, size) ? strlen(path) : 0;
    snprintf(path + length, size - length, "%s%s", length ? "/" : "", loaded_as);
}

static void describe(const struct dl_phdr_info *module, struct address *address)
{
    find_path(module->dlpi_name, address->path, sizeof address->path);
    address->build = 0;
    for (const ElfW(Phdr) *segment = module->dlpi_phdr;
         !address->build && segment < module->dlpi_phdr + module->dlpi_phnum; segment++)
        if (segment->p_type == PT_NOTE)
            address->build = build_in((const char *)(module->dlpi_addr + segment->p_vaddr),
                                      segment->p_memsz, segment->p_align == 8 ? 8 : 4);
}

static const ElfW(Phdr) *
    holds(const struct dl_phdr_info *module, uintptr_t address, size_t bytes, ElfW(Word) flags)
{
    for (const ElfW(Phdr) *segment = module->dlpi_phdr;
         segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        const uintptr_t offset = address - module->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && (segment->p_flags & flags) == flags &&
            offset < segment->p_memsz && bytes <= segment->p_memsz - offset)
            return segment;
    }
    return NULL;
}

#if defined(__x86_64__)
/* Returns the first instruction that does any work, or null if the address is not in the code of
 * this executable or library. */
static const unsigned char *first_instruction(const struct dl_phdr_info *module, uintptr_t address)
{
    static const unsigned char landing_pad[] = {0xf3, 0x0f, 0x1e, 0xfa};
    const unsigned char *code = (const unsigned char *)address;
    if (!code || !holds(module, address, 11, PF_R | PF_X))
        return NULL;
    code += memcmp(code, landing_pad, sizeof landing_pad) == 0 ? sizeof landing_pad : 0;
    return code + (*code == 0xf2); /* Older linkers put this prefix before a jump. */
}

/* A function that has a form for each processor gives the hooks the address of the linker's stub,
 * which jumps to the chosen form through a slot. */
static uintptr_t behind_stub(const struct dl_phdr_info *module, uintptr_t address)
{
    const unsigned char *jump = first_instruction(module, address);
    int32_t distance = 0;
    uintptr_t target = 0;
    if (!jump || jump[0] != 0xff || jump[1] != 0x25)
        return address;
    memcpy(&distance, jump + 2, sizeof distance);
    const uintptr_t slot = (uintptr_t)jump + 6 + (uintptr_t)(intptr_t)distance;
    if (holds(module, slot, sizeof target, PF_R))
        memcpy(&target, (const void *)slot, sizeof target);
    const unsigned char *code = first_instruction(module, target);
    /* Until the loader has bound it, a slot leads to code that pushes the slot's number. */
    const bool is_unbound = code && (code[0] == 0x68 || (code[0] == 0x41 && code[1] == 0x53));
    return code && !is_unbound ? target : address;
}
#else
static uintptr_t behind_stub(const struct dl_phdr_info *module, uintptr_t address)
{
    (void)module;
    return address;
}
#endif

struct lookup {
    struct address *address;
    bool follows_stubs;
    struct segment segment;
};

static int describe_if_holder(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct lookup *lookup = data;
    struct address *address = lookup->address;
    const ElfW(Phdr) *segment = holds(module, address->offset, 1, 0);
    if (!segment)
        return 0;
    const uintptr_t start = module->dlpi_addr + segment->p_vaddr;
    lookup->segment = (struct segment){start, start + segment->p_memsz};
    if (lookup->follows_stubs)
        address->offset = behind_stub(module, address->offset);
    address->offset -= module->dlpi_addr;
    describe(module, address);
    return 1;
}

static struct segment locate(uintptr_t code, struct lookup lookup)
{
    lookup.address->path[0] = '\0';
    lookup.address->build = 0;
    lookup.address->offset = code;
    dl_iterate_phdr(describe_if_holder, &lookup);
    return lookup.segment;
}

void stint_address_find(uintptr_t function, struct address *address)
{
    locate(function, (struct lookup){.address = address, .follows_stubs = true});
}

struct segment stint_address_of_code(uintptr_t code, struct address *address)
{
    return locate(code, (struct lookup){.address = address});
}

struct search {
    const struct address *address;
    const void *found;
};

static int place_if_same(struct dl_phdr_info *module, size_t size, void *data)
{
    (void)size;
    struct search *search = data;
    struct address loaded;
    describe(module, &loaded);
    if (loaded.build == search->address->build &&
        (loaded.build || strcmp(loaded.path, search->address->path) == 0))
        search->found = (const void *)(module->dlpi_addr + search->address->offset);
    return search->found != NULL;
}

// NOLINTEND(performance-no-int-to-ptr)

static const char *exported(const struct address *address, bool must_be_start)
{
    struct search search = {address, NULL};
    Dl_info info = {0};
    dl_iterate_phdr(place_if_same, &search);
    return search.found && dladdr(search.found, &info) &&
                   (!must_be_start || info.dli_saddr == search.found)
               ? info.dli_sname
               : NULL;
}

const char *stint_address_exported_as(const struct address *address)
{
    return exported(address, true);
}

const char *stint_address_exported_within(const struct address *address)
{
    return exported(address, false);
}

const struct name *stint_address_name(const struct address *address)
{
    char numbers[40];
    snprintf(numbers, sizeof numbers, "%" PRIx64 " %" PRIx64, address->offset, address->build);
    return stint_name_of_function(address->path, numbers, stint_kind_from_word("address"));
}

bool stint_address_parse(const struct name *name, struct address *address)
{
    return stint_address_read(name->text, stint_name_more(name), address);
}

bool stint_address_read(const char *path, const char *numbers, struct address *address)
{
    char *rest = NULL;
    snprintf(address->path, sizeof address->path, "%s", path);
    address->offset = strtoull(numbers, &rest, 16);
    address->build = strtoull(rest, NULL, 16);
    return *rest == ' ';
}
