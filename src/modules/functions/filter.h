/* Which functions are measured.
 *
 * Naming a function takes malloc, which a hook must not call in a signal handler or within malloc
 * itself. So all functions of an executable or a library are decided at once, when its first is
 * called. */
#ifndef STINT_MODULES_FUNCTIONS_FILTER_H
#define STINT_MODULES_FUNCTIONS_FILTER_H

#include "modules/functions/address.h"

/* Once, before the others. */
void stint_filter_read(void);
bool stint_filter_admits(const struct address *address);
uint32_t stint_filter_depth(void);

/* The user's choice of functions, from the environment and from a file. doc/functions.md has the
 * syntax. */

/* What is known of a function. Any but the library may be null. */
struct subject {
    const char *library, *file, *symbol, *name;
};

struct rules {
    struct rule *all;
    size_t count;
    bool has_includes, needs_names, needs_files;
    uint32_t depth;
};

/* Whatever is wrong with them costs a remark, and is left out. */
struct rules stint_rules_read(void);
bool stint_rules_admit(const struct rules *rules, const struct subject *subject);

#endif
