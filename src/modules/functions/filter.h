/* The filter that decides which functions are measured.
 *
 * Naming a function takes malloc, which a hook must not call in a signal handler or within malloc
 * itself. So all functions of an executable or a library are decided at once, when the first of
 * them is called. */
#pragma once

#include "symbols/address.h"

/* Reads the user's rules. Call it once, before the next two functions. */
void stint_filter_read(void);
bool stint_filter_admits(const struct address *address);
uint32_t stint_filter_depth(void);

/* The rules (rules.c) come from the environment and from a file. doc/functions.md has their
 * syntax. */

/* This is what the rules can know of a function. Any member but the library may be null. */
struct subject {
    const char *library, *file, *symbol, *name;
};

struct rules {
    struct rule *all;
    size_t count;
    bool has_includes, needs_names, needs_files;
    uint32_t depth;
};

/* Reads the rules. A faulty one is left out, with a warning. */
struct rules stint_rules_read(void);
bool stint_rules_admit(const struct rules *rules, const struct subject *subject);
