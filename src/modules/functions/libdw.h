/* libdw, loaded when a function first needs a name, so that no other program needs it. */
#ifndef STINT_MODULES_FUNCTIONS_LIBDW_H
#define STINT_MODULES_FUNCTIONS_LIBDW_H

#include <elfutils/libdwfl.h>
#include <stdbool.h>

#include "base/compiler.h"

// clang-format off
#define FOR_LIBDW_FUNCTIONS(apply) \
    apply(dwarf_getsrc_die) apply(dwarf_lineno) apply(dwarf_linesrc) apply(dwarf_ranges) \
    apply(dwfl_begin) apply(dwfl_build_id_find_debuginfo) apply(dwfl_end) apply(dwfl_module_build_id) \
    apply(dwfl_module_getsym_info) apply(dwfl_module_getsymtab) apply(dwfl_module_nextcu) \
    apply(dwfl_report_elf) apply(dwfl_report_end)
// clang-format on

struct libdw {
    FOR_LIBDW_FUNCTIONS(POINTER_TO)
};

extern HIDDEN struct libdw stint_libdw;

/* Null, after a remark the first time, if the library is not there. */
Dwfl *stint_libdw_begin(void);

#endif
