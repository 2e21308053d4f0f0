/* Redirects calls by overwriting the slots through which loaded files reach a symbol. */
#include "modules/events/papi/library.h"

#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// NOLINTBEGIN(performance-no-int-to-ptr): the loader gives addresses as integers.

struct module {
    const struct dl_phdr_info *info;
    uintptr_t entries[DT_NUM]; /* The values in its dynamic section, by tag. */
};

static uintptr_t address_of(const struct module *module, int tag)
{
    /* glibc has relocated these values already, except in the kernel's vDSO. */
    const uintptr_t value = module->entries[tag];
    return value && value < module->info->dlpi_addr ? value + module->info->dlpi_addr : value;
}

/* Returns whether the address is in a segment of this type. The segment's end is rounded down to
 * `page_bytes`, since the loader protects whole pages only. */
static bool is_in(const struct module *module, ElfW(Word) type, ElfW(Word) flags, uintptr_t address,
                  uintptr_t page_bytes)
{
    const struct dl_phdr_info *info = module->info;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        const uintptr_t start = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == type && (segment->p_flags & flags) == flags && address >= start &&
            address < (start + segment->p_memsz) / page_bytes * page_bytes)
            return true;
    }
    return false;
}

static void overwrite(const struct module *module, uintptr_t slot, uintptr_t function)
{
    const uintptr_t page_bytes = (uintptr_t)sysconf(_SC_PAGESIZE);
    void *page = (void *)(slot / page_bytes * page_bytes);
    const bool is_protected = is_in(module, PT_GNU_RELRO, 0, slot, page_bytes);
    if (!is_in(module, PT_LOAD, PF_W, slot, 1) || LOAD(*(uintptr_t *)slot) == function ||
        (is_protected && mprotect(page, page_bytes, PROT_READ | PROT_WRITE) != 0))
        return;
    STORE(*(uintptr_t *)slot, function);
    if (is_protected)
        mprotect(page, page_bytes, PROT_READ);
}

static void redirect_table(const struct module *module, int table_tag, int size_tag,
                           const struct redirection *all)
{
    const ElfW(Rela) *table = (const void *)address_of(module, table_tag);
    const ElfW(Sym) *symbols = (const void *)address_of(module, DT_SYMTAB);
    const char *names = (const char *)address_of(module, DT_STRTAB);
    for (size_t i = 0; table && symbols && names && i < module->entries[size_tag] / sizeof *table;
         i++) {
        const size_t symbol = ELF64_R_SYM(table[i].r_info);
        for (size_t k = 0; symbol && table[i].r_addend == 0 && all[k].symbol; k++)
            if (strcmp(names + symbols[symbol].st_name, all[k].symbol) == 0)
                overwrite(module, module->info->dlpi_addr + table[i].r_offset,
                          (uintptr_t)all[k].function);
    }
}

/* The loader holds its lock during this call, so no two threads change the protection of one
 * page. */
static int redirect_module(struct dl_phdr_info *info, size_t size, void *all)
{
    (void)size;
    struct module module = {.info = info};
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        if (segment->p_type != PT_DYNAMIC)
            continue;
        for (const ElfW(Dyn) *entry = (const void *)(info->dlpi_addr + segment->p_vaddr);
             entry->d_tag != DT_NULL; entry++)
            if (entry->d_tag > 0 && entry->d_tag < DT_NUM)
                module.entries[entry->d_tag] = entry->d_un.d_val;
    }
    if (module.entries[DT_PLTREL] == DT_RELA)
        redirect_table(&module, DT_JMPREL, DT_PLTRELSZ, all);
    redirect_table(&module, DT_RELA, DT_RELASZ, all);
    return 0;
}

// NOLINTEND(performance-no-int-to-ptr)

void stint_redirect(const struct redirection *redirections)
{
    dl_iterate_phdr(redirect_module, (void *)redirections);
}
