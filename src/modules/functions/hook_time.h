/* What the hooks cost, which a report takes out of a thread's paths. */
#ifndef STINT_MODULES_FUNCTIONS_HOOK_TIME_H
#define STINT_MODULES_FUNCTIONS_HOOK_TIME_H

#include "modules/slots.h"
#include "profile/reader.h"

/* A tree's slot begins with the means over the run (hooks.h). */
static inline struct hook_costs *stint_hook_costs(const struct tree *tree)
{
    return stint_tree_slot(tree, SLOT_OF_functions);
}

extern const struct reader stint_functions_reader;

#endif
