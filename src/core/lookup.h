/* Finds the node of a start that was not guessed, among the paths that the thread knows. */
#pragma once

#include "core/timer.h"
#include "core/tree.h"

/* Tells whether a name, which is not null, is the node's. */
static ALWAYS_INLINE bool stint_names(const struct node *node, enum literal_use use,
                                      const char *name, size_t width)
{
    if (stint_is_literal(node->region, use, name, width))
        return true;
    const bool is_spelt = width == TERMINATED && stint_fits_blocks(node, name)
                              ? stint_blocks_spell(node, name)
                              : stint_spells(node, name, width);
    if (is_spelt && stint_is_time_to_learn(node))
        stint_learn_literal(name, width, use, node);
    return is_spelt;
}

/* Returns the top node's child of this name if it can be started at once, and otherwise null. */
static ALWAYS_INLINE struct node *stint_child_by_hash(const struct thread *self, const char *text,
                                                      size_t length)
{
    const struct key key = stint_key(text, length);
    struct node *node = stint_tree_child(self, &key);
    return LIKELY(node && !stint_is_owed_a_stop(self, node)) ? node : NULL;
}

static ALWAYS_INLINE size_t stint_length_of(const char *name, size_t width)
{
    return width == TERMINATED ? strlen(name)
                               : stint_padded_length(name, stint_usable_width(width));
}

/* Names that lie side by side in a program get different hints. */
static ALWAYS_INLINE struct hint *stint_hint_for(struct thread *self, const char *name)
{
    return &self->hints[((uintptr_t)name / 4 + (uintptr_t)self->top / CACHE_LINE) % HINTS];
}
