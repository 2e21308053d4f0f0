/* The user's choice of functions, from the environment and from a file. doc/functions.md has the
 * syntax. */
#ifndef STINT_MODULES_FUNCTIONS_RULES_H
#define STINT_MODULES_FUNCTIONS_RULES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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
