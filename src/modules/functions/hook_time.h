/* The cost of the hooks, which a report takes out of a thread's paths. */
#pragma once

#include "modules/slots.h"
#include "profile/reader.h"

/* Returns the mean costs over the run, with which a tree's slot begins (see hooks.h). */
static inline struct hook_costs *stint_hook_costs(const struct tree *tree)
{
    return stint_tree_slot(tree, SLOT_OF_functions);
}

extern const struct reader stint_functions_reader;
