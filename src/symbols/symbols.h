/* The functions of one executable or library. They are read from its file if libdw is available. */
#pragma once

#include <elf.h>

#include "symbols/address.h"

struct symbol {
    uint64_t offset, size;
    const char *name;
    bool is_global;
};

/* The symbols and their names last until stint_symbols_close. */
struct symbols {
    struct symbol *all; /* Sorted by offset, with one symbol for each offset. */
    size_t count;
    struct symbol_reader *reader;
};

/* Reads the symbols of the file that holds the address. The result is empty if the file cannot be
 * read, or has been rebuilt. */
struct symbols stint_symbols_open(const struct address *address);
void stint_symbols_close(struct symbols *symbols);
/* Returns the source file of the function at an offset and sets its line, or returns null. */
const char *stint_symbols_source(const struct symbols *symbols, uint64_t offset, int *line);

/* Returns where the function that holds an offset begins, as the table for unwinding tells it, or
 * 0. Stripping leaves that table in place. */
uint64_t stint_symbols_function_start(const struct symbols *symbols, uint64_t offset);

/* A scope is a function, or a call that the compiler has inlined. Each text may be null. */
struct scope {
    const char *symbol;
    const char *home; /* The file that defines the function. */
    const char *file; /* This and the line say where in the function the code lies. */
    int line;
};

enum { MAX_SCOPES = 32 };

/* Lists the function that holds an offset, and then the inlined calls that do, from the outside
 * in. Returns their number, which is 0 without debugging information. */
size_t stint_symbols_scopes(const struct symbols *symbols, uint64_t offset,
                            struct scope scopes[MAX_SCOPES]);

/* A static program cannot load libdw, so it reads its own symbol table (symbol_table.c). */

struct symbol_table {
    const Elf64_Sym *entries;
    size_t count;
    const char *names; /* An entry's st_name is an offset into this text. */
};

/* Returns a table that lasts until the process ends. It is empty if the program is stripped or
 * cannot be read. */
struct symbol_table stint_program_symbol_table(void);
