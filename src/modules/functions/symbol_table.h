/* The running program's own symbol table, for a static program, which cannot load libdw. */
#ifndef STINT_MODULES_FUNCTIONS_SYMBOL_TABLE_H
#define STINT_MODULES_FUNCTIONS_SYMBOL_TABLE_H

#include <elf.h>
#include <stddef.h>

struct symbol_table {
    const Elf64_Sym *entries;
    size_t count;
    const char *names; /* An entry's st_name is an offset into these. */
};

/* It lasts until the process ends. It is empty if the program is stripped or cannot be read. */
struct symbol_table stint_program_symbol_table(void);

#endif
