/* Names anchors, and moves a thread from one to another. */
#include "core/anchors.h"

#include <inttypes.h>
#include <stdio.h>

#include "core/names.h"
#include "core/tree.h"

const struct name *stint_anchor_name(const struct node *path)
{
    if (stint_is_base(path))
        return path->region ? stint_at(path->region->name) : NULL;
    uint64_t hash = 0;
    for (; path->region; path = path->parent)
        hash = stint_mix(hash, stint_hash(path->text, path->length));
    char digits[20];
    snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    return stint_name_make("[anchor] ", digits, NAME_ANCHOR);
}

/* The thread must be at its root. Returns null after an error. */
static struct node *anchor_node(struct thread *self, const struct name *anchor)
{
    const struct region *region = stint_tree_region(self, anchor);
    if (region)
        return region->current;
    const struct key key = stint_key_of(anchor);
    struct node *node = stint_tree_add_child(self, &key);
    if (node)
        PUBLISH(self->tree.anchor_count, self->tree.anchor_count + 1);
    return node;
}

void stint_move_to_other_anchor(struct thread *self, const struct name *anchor)
{
    if (!stint_is_base(self->top) || self->side.count)
        return;
    stint_raise_guard();
    STORE(self->top, &self->root);
    struct node *node = anchor ? anchor_node(self, anchor) : NULL;
    if (node)
        STORE(self->top, node);
    STORE(self->guess, &self->top->first_guess);
    stint_lower_guard();
}
