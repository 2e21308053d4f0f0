/* Reads and changes the slots through which loaded files reach other files' functions. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A redirection sends the program's calls of a function in another library to a function of this
 * one. Unlike exporting the name, this does not depend on the order of linking, and touches no
 * program that has no use for it. */
struct redirection {
    const char *symbol;
    void (*function)(void);
    /* If this is set, a slot that the loader has bound to any other function stays as it is. */
    void (*only_from)(void);
};

/* Applies a table, which ends with an empty entry, to all that is loaded now. It may be repeated.
 */
void stint_redirect(const struct redirection *redirections);

enum import_role {
    IMPORT_IGNORED,
    IMPORT_WANTED,
    IMPORT_TELLS /* It is wanted, and what it is bound to is of interest too. */
};

/* This describes one file. Its texts last as long as the file is loaded. */
struct imports {
    uintptr_t start, end;
    const char *path; /* It is empty for the program, and for an address in no file. */
    bool has_wanted;
    /* This is one symbol that tells, and that the loader has bound to another file, or null. */
    const char *bound_symbol;
    const void *bound_to;
};

/* Looks through the symbols that the file around an address needs. */
void stint_find_imports(const void *address, enum import_role (*role_of)(const char *symbol),
                        struct imports *imports);

/* Returns a number that changes whenever a file is unloaded. */
uint64_t stint_count_unloads(void);
