/* What the files that call libdw share. The library is loaded at run time. */
#pragma once

#include <dwarf.h>
#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>

#include "symbols/symbols.h"

#define LIBDW_FILE "libdw.so.1"

// clang-format off
#define FOR_LIBDW_FUNCTIONS(apply) \
    apply(dwarf_attr_integrate) apply(dwarf_child) apply(dwarf_filesrc) apply(dwarf_formstring) \
    apply(dwarf_formudata) apply(dwarf_cu_die) apply(dwarf_getfuncs) apply(dwarf_getsrc_die) \
    apply(dwarf_getsrcfiles) apply(dwarf_haspc) apply(dwarf_lineno) apply(dwarf_linesrc) \
    apply(dwarf_ranges) apply(dwarf_siblingof) apply(dwarf_tag) apply(dwelf_elf_gnu_build_id) \
    apply(dwfl_attach_state) apply(dwfl_begin) apply(dwfl_build_id_find_debuginfo) apply(dwfl_end) \
    apply(dwfl_frame_pc) apply(dwfl_getthread_frames) apply(dwfl_module_getelf) \
    apply(dwfl_module_getsym_info) apply(dwfl_module_getsymtab) apply(dwfl_module_nextcu) \
    apply(dwfl_report_begin_add) apply(dwfl_report_module) apply(dwfl_report_end) \
    apply(dwfl_thread_state_register_pc) apply(dwfl_thread_state_registers) \
    apply(dwarf_errno) apply(dwfl_addrmodule) apply(dwfl_errno) apply(dwfl_module_info) \
    apply(elf_cntl) apply(elf_errno) \
    apply(elf_begin) apply(elf_end) apply(elf_rawfile) apply(gelf_getphdr)
// clang-format on

struct libdw {
    FOR_LIBDW_FUNCTIONS(POINTER_TO)
};

/* This copy reads symbols and lines. It is bound once a symbol_reader exists. */
extern HIDDEN struct libdw stint_libdw;

/* Finds the functions in a loaded library, which may be null. Returns whether all were there. */
bool stint_libdw_bind(struct libdw *libdw, void *library);
/* Adds the file of an address to a session, with `bias` added to its offsets. Returns null if the
 * file cannot be read, or has been rebuilt. */
Dwfl_Module *stint_libdw_add_file(const struct libdw *libdw, Dwfl *session,
                                  const struct address *address, uint64_t bias);

/* This is the find_elf of such a session. No descriptor stays open, since the program may close
 * it and use its number. */
int stint_libdw_hand_over_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                               char **file_name, Elf **elf);
/* Returns where the function that holds an address begins, by the table for unwinding, or 0. */
uint64_t stint_libdw_function_start(const struct libdw *libdw, Dwfl_Module *module,
                                    uint64_t address);

/* These are the ranges of addresses of a file's units of compilation, or of a unit's functions.
 * They are sorted and searched here, because libdw needs an index that Clang does not write, and
 * would walk a whole unit for each function. */
struct stretches {
    struct stretch *all;
    size_t count;
    bool is_read;
};

void stint_stretches_free(struct stretches *units);

struct symbol_reader {
    Dwfl *session;
    Dwfl_Module *module;
    struct stretches units;
    Dwarf_Addr bias;
};
