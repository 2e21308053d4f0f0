/* The functions of one executable or library, read from its file with libdw, where that can be had.
 */
#ifndef STINT_MODULES_FUNCTIONS_SYMBOLS_H
#define STINT_MODULES_FUNCTIONS_SYMBOLS_H

#include <elf.h>

#include "modules/functions/address.h"

struct symbol {
    uint64_t offset;
    const char *name;
    bool is_global;
};

/* All of it lasts until it is closed. */
struct symbols {
    struct symbol *all; /* By offset, one for each. */
    size_t count;
    struct symbol_reader *reader;
};

/* Of the file that holds the address. Empty if it cannot be read, or has been rebuilt. */
struct symbols stint_symbols_open(const struct address *address);
void stint_symbols_close(struct symbols *symbols);
/* The source file of the function at an offset, or null. */
const char *stint_symbols_source(const struct symbols *symbols, uint64_t offset, int *line);

/* The running program's own symbol table, for a static program, which cannot load libdw. */

struct symbol_table {
    const Elf64_Sym *entries;
    size_t count;
    const char *names; /* An entry's st_name is an offset into these. */
};

/* It lasts until the process ends. It is empty if the program is stripped or cannot be read. */
struct symbol_table stint_program_symbol_table(void);

#endif
