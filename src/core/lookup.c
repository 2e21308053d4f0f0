/* Finishes the starts and stops of known paths that the first lines of the hot path leave over:
 * those of C strings that need strcmp, and those that were not guessed. */
#include "core/lookup.h"

int stint_start_string(const char *name, int *handle, struct node *node)
{
    const bool is_spelt = stint_spells(node, name, TERMINATED);
    return stint_start_if(is_spelt, stint_self, node, name, TERMINATED, handle);
}

int stint_stop_string(const char *name, const int *handle, uint64_t now)
{
    const bool is_spelt = stint_spells(stint_self->top, name, TERMINATED);
    return stint_stop_if(is_spelt, stint_self, stint_self->top, name, TERMINATED, handle, now);
}

NOINLINE int stint_start_and_learn(const char *name, size_t width, struct node *node)
{
    stint_learn_literal(name, width, FOR_START, node);
    stint_enter(stint_self, node);
    return 0;
}

NOINLINE int stint_stop_and_learn(const char *name, size_t width, uint64_t now)
{
    struct thread *self = stint_self;
    stint_learn_literal(name, width, FOR_STOP, self->top);
    return stint_close_at(self, self->top, now);
}

static ALWAYS_INLINE int start_found(struct thread *self, struct node *node, const char *name,
                                     size_t width)
{
    stint_learn(self->guess, node);
    if (stint_is_time_to_learn(node))
        return stint_start_and_learn(name, width, node);
    stint_enter(self, node);
    return 0;
}

static ALWAYS_INLINE int start_by_hash(const char *name, size_t width, int *handle,
                                       struct hint *hint)
{
    const size_t length = stint_length_of(name, width);
    struct thread *self = stint_self;
    struct node *node = stint_child_by_hash(self, name, length);
    if (UNLIKELY(!node || !stint_has_handle(node, handle)))
        return stint_start_in_general(name, width, handle);
    /* If the address had a hint, then that was wrong, so it is a buffer for several names. */
    hint->node = hint->name == name ? &self->root : node;
    hint->name = name;
    return start_found(self, node, name, width);
}

static NOINLINE int start_string_by_hash(const char *name, int *handle, struct hint *hint)
{
    return start_by_hash(name, TERMINATED, handle, hint);
}

static NOINLINE int start_field_by_hash(const char *name, size_t width, int *handle,
                                        struct hint *hint)
{
    return start_by_hash(name, (uint32_t)width, handle, hint);
}

static ALWAYS_INLINE int start_unhinted(const char *name, size_t width, int *handle,
                                        struct hint *hint)
{
    return width == TERMINATED ? start_string_by_hash(name, handle, hint)
                               : start_field_by_hash(name, width, handle, hint);
}

static NOINLINE int start_hinted_if_spelt(const char *name, size_t width, int *handle,
                                          struct hint *hint)
{
    return stint_spells(hint->node, name, width) ? start_found(stint_self, hint->node, name, width)
                                                 : start_unhinted(name, width, handle, hint);
}

static ALWAYS_INLINE int start_after_miss(const char *name, size_t width, int *handle)
{
    if (UNLIKELY(!name))
        return stint_start_in_general(name, width, handle);
    struct thread *self = stint_self;
    struct hint *hint = stint_hint_for(self, name);
    struct node *node = hint->node;
    if (hint->name != name || node->parent != self->top || !stint_has_handle(node, handle) ||
        stint_is_owed_a_stop(self, node))
        return start_unhinted(name, width, handle, hint);
    if (!stint_is_literal(node->region, FOR_START, name, width)) {
        if (width != TERMINATED || !stint_fits_blocks(node, name))
            return start_hinted_if_spelt(name, width, handle, hint);
        if (UNLIKELY(!stint_blocks_spell(node, name)))
            return start_unhinted(name, width, handle, hint);
    }
    return start_found(self, node, name, width);
}

NOINLINE int stint_start_after_miss(const char *name, int *handle)
{
    return start_after_miss(name, TERMINATED, handle);
}

NOINLINE int stint_start_padded_after_miss(const char *name, size_t width, int *handle)
{
    return start_after_miss(name, (uint32_t)width, handle);
}
