/* Walks the relocations of loaded files, which say where their slots are. */
#include "base/redirect.h"

#include <limits.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/compiler.h"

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

typedef void slot_visitor(const struct module *module, const char *symbol, uintptr_t slot,
                          void *context);

static void visit_table(const struct module *module, int table_tag, int size_tag,
                        slot_visitor *visit, void *context)
{
    const ElfW(Rela) *table = (const void *)address_of(module, table_tag);
    const ElfW(Sym) *symbols = (const void *)address_of(module, DT_SYMTAB);
    const char *names = (const char *)address_of(module, DT_STRTAB);
    for (size_t i = 0; table && symbols && names && i < module->entries[size_tag] / sizeof *table;
         i++) {
        const size_t symbol = ELF64_R_SYM(table[i].r_info);
        if (symbol && table[i].r_addend == 0)
            visit(module, names + symbols[symbol].st_name,
                  module->info->dlpi_addr + table[i].r_offset, context);
    }
}

static void visit_slots(const struct dl_phdr_info *info, slot_visitor *visit, void *context)
{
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
        visit_table(&module, DT_JMPREL, DT_PLTRELSZ, visit, context);
    visit_table(&module, DT_RELA, DT_RELASZ, visit, context);
}

/* Returns what a slot is bound to, or 0. Until the loader binds it, it leads into its own file. */
static uintptr_t bound_target(const struct module *module, uintptr_t slot)
{
    const uintptr_t target = LOAD(*(const uintptr_t *)slot);
    return is_in(module, PT_LOAD, 0, target, 1) ? 0 : target;
}

/* A program has some 100,000 slots, so most are passed over by their first letter. */
struct redirecting {
    const struct redirection *all;
    bool is_initial[UCHAR_MAX + 1];
};

static void redirect_slot(const struct module *module, const char *symbol, uintptr_t slot,
                          void *context)
{
    const struct redirecting *redirecting = context;
    if (!redirecting->is_initial[(unsigned char)*symbol])
        return;
    for (const struct redirection *each = redirecting->all; each->symbol; each++) {
        if (strcmp(symbol, each->symbol) != 0)
            continue;
        const uintptr_t target = each->only_from ? bound_target(module, slot) : 0;
        if (!target || target == (uintptr_t)each->only_from)
            overwrite(module, slot, (uintptr_t)each->function);
    }
}

/* The loader holds its lock during this call, so no two threads change the protection of one
 * page. */
static int redirect_module(struct dl_phdr_info *info, size_t size, void *redirecting)
{
    (void)size;
    visit_slots(info, redirect_slot, redirecting);
    return 0;
}

void stint_redirect(const struct redirection *redirections)
{
    struct redirecting redirecting = {.all = redirections};
    for (const struct redirection *each = redirections; each->symbol; each++)
        redirecting.is_initial[(unsigned char)*each->symbol] = true;
    dl_iterate_phdr(redirect_module, &redirecting);
}

struct search {
    uintptr_t address;
    enum import_role (*role_of)(const char *symbol);
    struct imports *found;
};

static void note_import(const struct module *module, const char *symbol, uintptr_t slot,
                        void *context)
{
    const struct search *search = context;
    const enum import_role role = search->role_of(symbol);
    search->found->has_wanted |= role != IMPORT_IGNORED;
    if (role == IMPORT_TELLS && bound_target(module, slot)) {
        search->found->bound_symbol = symbol;
        search->found->bound_to = (const void *)bound_target(module, slot);
    }
}

static int search_module(struct dl_phdr_info *info, size_t size, void *context)
{
    (void)size;
    struct search *search = context;
    if (!is_in(&(struct module){.info = info}, PT_LOAD, 0, search->address, 1))
        return 0;
    struct imports *found = search->found;
    found->path = info->dlpi_name;
    for (const ElfW(Phdr) *segment = info->dlpi_phdr; segment < info->dlpi_phdr + info->dlpi_phnum;
         segment++) {
        const uintptr_t start = info->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD) {
            found->start = start < found->start ? start : found->start;
            found->end = start + segment->p_memsz;
        }
    }
    visit_slots(info, note_import, search);
    return 1;
}

// NOLINTEND(performance-no-int-to-ptr)

void stint_find_imports(const void *address, enum import_role (*role_of)(const char *symbol),
                        struct imports *imports)
{
    *imports = (struct imports){(uintptr_t)address, (uintptr_t)address + 1, .path = ""};
    dl_iterate_phdr(search_module, &(struct search){(uintptr_t)address, role_of, imports});
}

static int read_unloads(struct dl_phdr_info *info, size_t size, void *count)
{
    (void)size;
    *(uint64_t *)count = info->dlpi_subs;
    return 1;
}

uint64_t stint_count_unloads(void)
{
    uint64_t count = 0;
    dl_iterate_phdr(read_unloads, &count);
    return count;
}
